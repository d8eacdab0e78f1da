# An endless world seen from the side: hills and lakes, soil over rock, and caves and ore that change with depth.
# y grows downwards, so the sky is at small y. Each column has one surface, however tall the region.
#
#   landweave run sidescroller --scale 3 -o ground.png
#   landweave run sidescroller --seed 7 --region 5000,200,400,200 -o depths.png
landweave: 1
name: sidescroller
size: infinite
window: [400, 224]

params:
  hills: {default: 20, min: 0, max: 200, doc: How many cells the hills rise and the valleys fall}
  caves: {default: 1, min: 0, max: 3, doc: Multiplies how much of the rock is hollow}
  ore: {default: 1, min: 0, max: 5, doc: Multiplies how much ore there is}

tiles:
  sky:    {color: "#a9d6f2", glyph: " "}
  water:  {color: "#3a80bd", glyph: "~"}
  cave:   {color: "#241f26", glyph: "."}
  grass:  {color: "#58a843", glyph: "=", walkable: false}
  sand:   {color: "#e2cf94", glyph: ":", walkable: false}
  dirt:   {color: "#8a5f3c", glyph: "%", walkable: false}
  stone:  {color: "#85838a", glyph: "#", walkable: false}
  slate:  {color: "#5b5c6e", glyph: "H", walkable: false}
  coal:   {color: "#3d3b3f", glyph: "c", walkable: false}
  iron:   {color: "#cf9470", glyph: "i", walkable: false}
  gold:   {color: "#f5cf3d", glyph: "g", walkable: false}

markers:
  tree: {color: "#1f5a2a", glyph: "T", shape: triangle}

passes:
  # With one dimension, noise depends on x alone.
  - id: skyline
    use: noise
    out: height
    with: {dimensions: 1, frequency: 0.009, octaves: 5, gain: 0.42}

  - id: folding
    use: noise
    out: folds
    with: {frequency: 0.04, octaves: 3, stretch: 1.5}

  # Besides the terrain, this writes `depth`: 0 at the surface, and growing downwards.
  - use: ground
    with:
      level: 44
      relief: $hills * height
      strata:
        - {tile: grass, thickness: 1}
        - {tile: dirt, thickness: 8 + 5 * folds}
        - {tile: stone, thickness: 95 + 24 * folds}
        - {tile: slate}

  - id: lakes
    use: classify
    with:
      rules:
        - {when: depth < 0 and y > 46 + 0.3 * $hills, tile: water}
        - {when: depth >= 0 and depth < 3 and y - depth > 45 + 0.3 * $hills, tile: sand}

  # A share that grows with depth lets each kind of vein thin out upwards, instead of ending at a line.
  - id: loam
    use: veins
    with:
      tile: dirt
      size: 18
      stretch: 1.6
      share: 0.25 * (1 - smoothstep(5, 50, depth))

  - id: coal
    use: veins
    with:
      tile: coal
      size: 15
      stretch: 2
      share: 0.03 * $ore

  - id: iron
    use: veins
    with:
      tile: iron
      through: [stone, slate]
      size: 20
      share: 0.02 * $ore * smoothstep(20, 60, depth)

  - id: gold
    use: veins
    with:
      tile: gold
      through: slate
      size: 20
      share: 0.01 * $ore

  # The caves fade out below the soil, so they never break the surface or drain a lake.
  - id: tunnels
    use: veins
    with:
      tile: cave
      through: [dirt, stone, slate, coal, iron, gold]
      shape: tunnels
      size: 70
      stretch: 1.6
      share: (0.12 + 0.06 * folds) * $caves * smoothstep(4, 16, depth)

  - id: caverns
    use: veins
    with:
      tile: cave
      through: [dirt, stone, slate, coal, iron, gold]
      size: 44
      stretch: 1.7
      share: 0.12 * $caves * smoothstep(14, 90, depth)

  # The cells just above the grass form a thin line, so the sites have to seek it.
  - id: trees
    use: scatter
    out: props
    with:
      kind: tree
      when: depth == -1 and y < 45 + 0.3 * $hills
      seek: true
      spacing: 3
      density: 0.55 + folds
