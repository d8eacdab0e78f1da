# Islands at their roughest and most numerous.
landweave: 1
extends: ../forty.yaml
passes:
  - {use: shape, with: {layout: scattered, amount: 2, roughness: 2, beach_width: 0.2}}
  - {use: paths, with: {bias: 0.3, width: 9}}
  - {use: variety, with: {frequency: 0.4}}
  - {use: clearings, with: {size: 0.7, smallest: 1}}
  - {use: cleanup, with: {islet: 256}}
