# A mining game's underground: strata, ore by depth, geodes, old workings, and caves that hold water and lava.
# It is endless sideways and downwards. Every tile that is not walkable is there to be dug.
#
#   landweave run examples/mine --seed 3 -o mine.png
#   landweave run examples/mine --seed 3 --region 9000,600,320,200 -o deep.png
landweave: 1
name: mine
size: infinite
window: [320, 240]

params:
  ore: {default: 1, min: 0, max: 4, doc: Multiplies how much ore there is}
  caves: {default: 1, min: 0, max: 2, doc: Multiplies how much of the rock is hollow}

tiles:
  sky:       {color: "#b5dcf2", glyph: "_"}
  cave:      {color: "#17141c", glyph: "."}
  water:     {color: "#2f7fc4", glyph: "~"}
  lava:      {color: "#ff7a1c", glyph: "^"}
  timber:    {color: "#b9843f", glyph: "|"}
  lamp:      {color: "#fff0a0", glyph: "o"}
  fungus:    {color: "#55e0c0", glyph: "f"}
  leaves:    {color: "#2f7a3c", glyph: "&"}
  trunk:     {color: "#66452a", glyph: "!"}
  grass:     {color: "#5aa845", glyph: "\"", walkable: false}
  dirt:      {color: "#7d5738", glyph: "%", walkable: false}
  sandstone: {color: "#a88d66", glyph: "s", walkable: false}
  shale:     {color: "#8c7659", glyph: "h", walkable: false}
  stone:     {color: "#71707a", glyph: "#", walkable: false}
  slate:     {color: "#4d5166", glyph: "H", walkable: false}
  basalt:    {color: "#43303a", glyph: "B", walkable: false}
  plank:     {color: "#d6a35c", glyph: "=", walkable: false}
  moss:      {color: "#2f8f7f", glyph: "m", walkable: false}
  calcite:   {color: "#d9d4d0", glyph: "k", walkable: false}
  amethyst:  {color: "#a55fe0", glyph: "a", walkable: false}
  coal:      {color: "#35312f", glyph: "c", walkable: false}
  copper:    {color: "#d97a45", glyph: "u", walkable: false}
  silver:    {color: "#d3dce8", glyph: "v", walkable: false}
  gold:      {color: "#f7d038", glyph: "g", walkable: false}
  ruby:      {color: "#f0305a", glyph: "r", walkable: false}

markers:
  tree:     {shape: none}
  geode:    {shape: none}
  workings: {shape: none}

passes:
  - {id: skyline, use: noise, with: {dimensions: 1, frequency: 0.011, gain: 0.42}}
  - {id: tilt, use: noise, out: tilt, with: {dimensions: 1, frequency: 0.006, octaves: 2}}
  - {id: folds, use: noise, out: folds, with: {frequency: 0.05, octaves: 3, stretch: 2}}
  # Rich and poor districts, so that it pays to prospect.
  - {id: lodes, use: noise, out: lodes, with: {frequency: 0.012, octaves: 2}}

  - use: ground
    with:
      level: 26
      relief: 13 * height
      strata:
        - {tile: grass, thickness: 1}
        - {tile: dirt, thickness: 8 + 4 * folds}
        - {tile: sandstone, thickness: 36 + 22 * tilt}
        - {tile: stone, thickness: 52 + 7 * folds}
        - {tile: slate, thickness: 56 - 26 * tilt}
        - {tile: basalt}

  # Beds that follow the tilt of the rock, with a seam of coal in some of them.
  - {id: bed, use: formula, out: bed, with: {value: (depth - 22 * tilt + 2 * folds) % 13}}
  - id: beds
    use: classify
    where: terrain == sandstone
    with:
      rules:
        - {when: bed < 3.5 * $ore * (lodes + 0.4 * folds) and bed < 3, tile: coal}
        - {when: bed < 4, tile: shale}

  - {id: copper, use: veins, with: {tile: copper, through: stone, size: 12, share: $ore * (0.025 + 0.06 * lodes)}}
  - id: silver
    use: veins
    with: {tile: silver, through: slate, shape: tunnels, size: 30, share: $ore * 0.12 * (-0.05 - lodes)}
  - {id: gold, use: veins, with: {tile: gold, through: [slate, basalt], size: 10, share: $ore * 0.045 * lodes}}
  - {id: ruby, use: veins, with: {tile: ruby, through: basalt, size: 9, share: $ore * 0.004}}

  # The caves are drawn in a layer of their own and smoothed there, which leaves the thin veins alone.
  - {id: solid, use: fill, out: hollow, with: {weights: {stone: 1}}}
  - {id: karst, use: noise, out: karst, with: {frequency: 0.008, octaves: 1}}
  - id: tunnels
    use: veins
    out: hollow
    with:
      tile: cave
      shape: tunnels
      size: 70
      stretch: 1.5
      share: $caves * (0.08 + 0.16 * karst) * smoothstep(6, 30, depth)
  - id: caverns
    use: veins
    out: hollow
    with: {tile: cave, size: 40, stretch: 1.7, share: "$caves * (0.13 + 0.15 * karst) * smoothstep(20, 100, depth)"}
  - {use: smoothing, out: hollow}
  - {use: merge, in: {from: hollow}, with: {transparent: stone}}

  # Liquids settle in the hollows: water above, and lava below.
  - {id: lakes, use: pools, with: {tile: water, rise: "if(depth < 150, 6 + 12 * folds, 0)"}}
  - {id: magma, use: pools, with: {tile: lava, rise: "if(depth > 165, 6 + 8 * folds, 0)"}}

  # `offset` reads another cell, which finds the floors and roofs of the caves.
  - {id: open_above, use: formula, out: open_above, with: {value: terrain == cave, offset: [0, -1]}}
  - {id: rock_below, use: formula, out: rock_below, with: {value: not walkable(terrain), offset: [0, 1]}}
  - {id: speckle, use: noise, out: speckle, with: {type: value, frequency: 1, octaves: 1}}
  - id: growth
    use: classify
    where: 70 < depth < 160 and lodes < 0.1
    with:
      rules:
        - {when: open_above == 1 and not walkable(terrain), tile: moss}
        - {when: rock_below == 1 and terrain == cave and speckle > 0.2, tile: fungus}

  # Geodes and workings lie well inside the rock, so that they never cut into a pool.
  - {id: cover, use: proximity, out: cover, with: {when: walkable(terrain), within: 18}}
  - id: finds
    use: scatter
    with:
      spacing: 24
      when: cover >= 9
      kinds:
        - {kind: workings, when: cover >= 17 and depth < 120, share: 0.8}
        - {kind: geode, when: depth > 90, share: 0.35}
  - id: trees
    use: scatter
    with: {kind: tree, when: depth == -1, seek: true, spacing: 7, density: 0.6 + tilt}

  - use: structures
    with:
      mirror: true
      transparent: sky
      drawings:
        - kind: tree
          anchor: [2, 6]
          map: |
            __&__
            _&&&_
            _&&&_
            &&&&&
            &&&&&
            __!__
            __!__
        - kind: workings
          map: |
            ___=================_______
            __..|..o..|.....|....______
            _...|.....|.....|.....c____
            _...|.....|.....|....ccc___
            __==========|.|=======_____
            ____________|.|____________
            ____________|.|____________
            _______=====|.|==========__
            ______..|........|..o..|.._
            ____uu..|........|.....|...
            _____u..|........|.....|...
            ______===================__
        - kind: workings
          map: |
            __=========================__
            _..|.....|..o..|.....|...|.._
            ...|.....|.....|.....|...|..g
            ...|.....|.....|.....|..%%%gg
            _====|.|===================__
            _____|.|_____________________
            _____|~|_____________________
            _____|~|_____________________
        - kind: workings
          map: |
            _________=======_______
            _________|..o..|.._____
            _________|.....|...c___
            _________|.....|..cc___
            _________|.|=======____
            _________|.|___________
            _________|.|___________
            __=======|.|___________
            _...|..o...|___________
            ....|......|___________
            %%..|......|___________
            _========|.|___________
            _________|.|___________
            _________|.|=========__
            _________|....o..|...v_
            _________|.......|..vvv
            _________|~~~~~~~|~~~v_
        - kind: workings
          map: |
            ____=====____
            __===...===__
            ===...o...===
            _|.........|_
            _|.........|_
            _|gg.....%%|_
            =============
        - kind: geode
          map: |
            ___kkkkk___
            _kkkaaakkk_
            _kaaa.aaak_
            kkaa....akk
            kaa.....aak
            kkaa...aakk
            _kaaa.aaak_
            _kkkaaakkk_
            ___kkkkk___
        - kind: geode
          map: |
            __kkkk_
            _kkaakk
            kka..ak
            ka..aak
            kkaaakk
            _kkkkk_

keep: [terrain, props, depth]
