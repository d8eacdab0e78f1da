# Half water, cell by cell: the most islets to sink, and the most Wang tiles to tell apart.
landweave: 1
extends: ../forty.yaml
passes:
  - {use: fill, with: {weights: {water: 5, sand: 2, grass: 1, dirt: 1, stone: 1}}}
  - {use: autotile, with: {tileset: {builtin: meadow}}}
  - {use: cleanup, with: {islet: 20}}
