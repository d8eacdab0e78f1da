# Walkers that must dig nearly everything, and one that drifts into a corner.
landweave: 1
extends: ../forty.yaml
passes:
  - {use: fill, with: {weights: {wall: 1}}}
  - {id: drifting, use: walk, in: terrain, out: drift, with: {share: 0.2, walkers: [{bias: [1, 1], strength: 0.6}]}}
  - {use: walk, with: {share: 0.7, walkers: [{}, {straight: 0.9}, {bias: [-1, 0]}]}}
