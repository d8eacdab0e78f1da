# Features by the thousand: scattered, avoided, joined and cleared.
landweave: 1
extends: ../forty.yaml
passes:
  - {use: noise, with: {frequency: 0.11, octaves: 2}}
  - use: classify
    with:
      rules: [{when: height < 0, tile: water}, {when: height < 0.1, tile: sand}, {tile: dirt}]
  - {id: dense, use: scatter, with: {kind: weed, spacing: 1.5}}
  - {id: sparse, use: scatter, out: towns, with: {kind: town, spacing: 13}}
  - {id: shy, use: scatter, in: {avoid: towns}, out: trees, with: {kind: tree, spacing: 5, density: 0.5 + height}}
  - {id: wary, use: scatter, in: {avoid: props}, out: lairs, with: {kind: lair, spacing: 40}}
  - {id: seeking, use: scatter, out: crabs, with: {kind: crab, spacing: 4, when: terrain == sand, seek: true}}
  - {use: paths, in: {islands: towns}}
  - use: mark
    with:
      features: [{kind: start, at: [1, 1]}, {kind: shrine, at: [9, 7], properties: {god: rain}}]
guarantees:
  - use: required
    in: {spawns: props}
    with: {content: [{kind: weed, min: 10}]}
