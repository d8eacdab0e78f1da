# An endless world with the smallest plan cells.
landweave: 1
extends: ../forty.yaml
size: infinite
window: [64, 64]
passes:
  - {use: shape, with: {cell: 32}}
  - {use: paths, with: {cell: 32}}
  - {use: clearings, with: {smallest: 1}}
  - {use: navmesh, with: {block: 8}}
