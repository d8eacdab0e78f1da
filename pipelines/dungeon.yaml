# Rooms and corridors from a binary space partition, with a start, a boss room and an exit.
landweave: 1
name: dungeon
size: [80, 60]
min_size: [2 * $room_scale, 2 * $room_scale]      # four rooms
edge: wall

params:
  room_scale: {default: 10, min: 6, max: 40, doc: The smallest part that the map is cut into; larger gives fewer and bigger rooms}
  loops: {default: 0.3, min: 0, max: 1, doc: 0 leaves one way between any two rooms; more adds ways around}

tiles:
  wall:  {color: "#2b2833", glyph: "#", walkable: false}
  floor: {color: "#cbbfa5", glyph: "."}

passes:
  # Writes the tiles to `terrain`, and the rooms and doors to `rooms`. The padding of the outer rooms is the border.
  - use: bsp
    with: {min_leaf: $room_scale, loops: $loops}

  # Adds the start and the exit to `spawns`, and gives each room a role and its distance from the start.
  - use: roles

guarantees:
  - use: connected
  - use: room_count
    with: {min: 4}
  - use: path             # from the start to the exit; reports path.length
  - use: boss_farthest
