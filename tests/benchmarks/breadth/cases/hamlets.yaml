# A hut to every few hundred cells, with roads between them all over rough ground.
landweave: 1
extends: ../forty.yaml
size: [120, 120]
passes:
  - {use: noise, with: {frequency: 0.15, octaves: 2}}
  - use: classify
    with:
      rules: [{when: height < -0.3, tile: water}, {when: height > 0.2, tile: stone}, {tile: grass}]
  - {use: scatter, with: {kind: hut, spacing: 11}}
  - {id: near, use: proximity, with: {to: hut, within: 6}}
  - {id: far, use: proximity, out: shore, with: {when: terrain == water, within: 200}}
  - {use: roads, with: {tile: t20, bridges: {water: t22}, cost: 2 + height, width: 2, detour: 2}}
  - use: structures
    with:
      mirror: true
      transparent: sky
      drawings:
        - kind: hut
          map: |
            _#####_
            ##...##
            #.....#
            ###.###
  - {use: pools, with: {through: grass, span: 100, rise: 9 + 9 * height}}
