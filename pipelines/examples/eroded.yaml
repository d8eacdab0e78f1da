# A ruin: BSP rooms and corridors whose walls the automaton has worn away.
landweave: 1
name: eroded
size: [80, 60]
min_size: [26, 26]
edge: wall

params:
  decay: {default: 0.36, min: 0, max: 0.5, doc: The share of the rock that crumbles before smoothing}

tiles:
  wall:   {color: "#2b2833", glyph: "#", walkable: false}
  floor:  {color: "#cbbfa5", glyph: "."}
  rubble: {color: "#97876c", glyph: ","}

passes:
  - id: built
    use: bsp
    with: {min_leaf: 13, padding: 3, loops: 0.3}

  # Cracks all through the rock. `where` keeps a pass off the other cells.
  - id: cracks
    use: fill
    where: terrain == wall
    with:
      weights: {wall: 1 - $decay, floor: $decay}

  # Deep in the rock the cracks close again; beside a room they open.
  - use: automaton
    with: {alive: wall, dead: floor, birth: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8], iterations: 4}

  # `terrain@built` is the map as it was before. What was built stays open, and what broke away is rubble.
  - use: classify
    with:
      rules:
        - {when: terrain@built == floor, tile: floor}
        - {when: terrain == floor, tile: rubble}

  - use: border

  - use: connect
    with: {tile: rubble, min_size: 40}

  # Erosion opens shortcuts that the room graph does not know. Roles go by the real walk, so they come last.
  - use: roles

guarantees:
  - use: connected
  - use: path
  - use: boss_farthest
