# A world to export and import: grids of every type, which hardly compress.
landweave: 1
extends: forty.yaml
size: [100, 100]
passes:
  - {use: noise, with: {frequency: 0.3}}
  - use: fill
    with:
      weights: {wall: 1, t1: 2, t2: 3, t3: 1, t4: 2, t5: 3, t6: 1, t7: 2, t8: 3, t9: 1, t10: 2, t11: 3, t12: 1,
                t13: 2, t14: 3, t15: 1, t16: 2, t17: 3, t18: 1, t19: 2, t20: 3, t21: 1, t22: 2, t23: 3, t24: 1,
                t25: 2, t26: 3, t27: 1, t28: 2, t29: 3, t30: 1, t31: 2, t32: 3, floor: 1, water: 2, sand: 3, grass: 1,
                dirt: 2, stone: 3, sky: 1}
  - use: regions
