# Enemies in an endless world: by biome, stronger far from the origin, and never near a campfire. Any two chunks agree.
#
#   landweave run examples/overworld-enemies --scale 4 -o near.png
#   landweave run examples/overworld-enemies --region 5000,5000,256,192 --scale 4 -o far.png
landweave: 1
name: overworld-enemies
size: infinite
window: [256, 192]

tiles:
  water:  {color: "#3a80bd", glyph: "~", walkable: false}
  beach:  {color: "#eadca6", glyph: "."}
  plains: {color: "#8dbb5e", glyph: ","}
  forest: {color: "#4c8f48", glyph: "f"}
  desert: {color: "#dfb96e", glyph: ":"}

markers:
  campfire: {color: "#ffffff", glyph: "*", shape: triangle}

passes:
  - id: relief
    use: noise
    out: elevation
    with: {frequency: 0.008, octaves: 5}
  - id: rain
    use: noise
    out: moisture
    with: {frequency: 0.01, octaves: 3}
  - use: classify
    with:
      rules:
        - {when: elevation < -0.25, tile: water}
        - {when: elevation < -0.18, tile: beach}
        - {when: moisture > 0.15, tile: forest}
        - {when: moisture < -0.25, tile: desert}
        - {tile: plains}

  - id: camps
    use: scatter
    out: spawns
    with:
      spacing: 60
      kinds:
        - {kind: campfire, tiles: [plains, forest, desert], share: 1}

  # No chunk can know a walking distance, so progress is the straight line from `origin`, and reaches 1 at `ramp`.
  - use: enemies
    with:
      origin: [0, 0]
      ramp: 600
      depth: [1, 12]
      budget: [2, 8]
      chance: 0.5
      spacing: 3
      safe: {start: 24, campfire: 14}
      pool:
        - {type: crab, tiles: beach}
        - {type: boar, tiles: [plains, forest], weight: 2}
        - {type: wolf, cost: 2, tiles: forest, weight: 3, min_difficulty: 0.1}
        - {type: scorpion, cost: 2, tiles: desert}
        - {type: giant, cost: 8, when: elevation > 0.3, weight: 2, min_difficulty: 0.5}
