# Tile passes on white noise of forty tiles, where no cell is like its neighbour.
landweave: 1
extends: ../forty.yaml
passes:
  - use: fill
    with:
      weights: {wall: 1, t1: 2, t2: 3, t3: 1, t4: 2, t5: 3, t6: 1, t7: 2, t8: 3, t9: 1, t10: 2, t11: 3, t12: 1,
                t13: 2, t14: 3, t15: 1, t16: 2, t17: 3, t18: 1, t19: 2, t20: 3, t21: 1, t22: 2, t23: 3, t24: 1,
                t25: 2, t26: 3, t27: 1, t28: 2, t29: 3, t30: 1, t31: 2, t32: 3, floor: 1, water: 2, sand: 3, grass: 1,
                dirt: 2, stone: 3, sky: 1}
  - {id: overlay, use: fill, out: overlay, with: {weights: {t1: 1, t17: 1, sky: 2}}}
  - {use: merge, with: {transparent: [sky, t17]}}
  - {id: masked, use: merge, where: "terrain in [t2, t9, t30]"}
  - use: stamp
    with:
      at: [3, 2]
      transparent: sky
      map: |
        ##_##
        #_._#
        ##_##
  - {use: load, out: {tiles: terrain}, with: {map: "abc\nC.~", at: [9, 1]}}   # the import rows load whole maps
  - {use: veins, with: {tile: t31, through: [t4, t11, t29, stone], size: 2, share: 0.4}}
  - {id: tunnels, use: veins, with: {tile: t5, through: [t1, t8], shape: tunnels, size: 5, share: x % 7 / 10}}
  - {use: variety, with: {on: [t1, t7, grass], frequency: 0.7, octaves: 8}}
  - {use: automaton, with: {alive: t1, dead: t5, birth: [1, 3, 6], survive: [0, 2, 3, 7], iterations: 7}}
  - {use: smoothing, with: {iterations: 5, preserve: [t2, sand]}}
  - {use: cleanup, with: {islet: 40}}
  - {use: border, with: {width: 3}}
  - {use: hierarchy, with: {low: [water, t3, t21], exempt: [wall, t30]}}
  - {use: regions, with: {tiles: [sand, t1, t31, t14]}}
guarantees:
  - {use: apart, with: {tiles: [grass, t1, t20], from: [water, t21], diagonal: true}}
