# Hand-drawn rooms in the slots of a BSP dungeon. Corridors are led on to each template's doors.
landweave: 1
name: prefabs
size: [80, 60]
min_size: [40, 40]
edge: wall

tiles:
  wall:   {color: "#26242e", glyph: "#", walkable: false}
  floor:  {color: "#c4b9a4", glyph: "."}
  carpet: {color: "#a8574f", glyph: "="}
  pillar: {color: "#6b6675", glyph: "O", walkable: false}
  water:  {color: "#3f76a6", glyph: "~", walkable: false}

markers:
  chest: {color: "#f0b429", glyph: "$", shape: square}

passes:
  # A slot must hold a template with its wall, and a little more for the ways to its doors.
  - use: bsp
    with: {min_leaf: 11, min_room: 7, room_share: 0.7, loops: 0.3}

  # Replaces every room that a template fits; `count` would ask for an exact number. Other rooms stay plain.
  - use: prefabs
    with:
      rotate: true
      markers: {c: chest}
      templates:
        - name: great hall
          weight: 6
          map: |
            #####.#####
            #....=....#
            #.O..=..O.#
            #....=....#
            ..=======..
            #....=....#
            #.O..=..O.#
            #....=....#
            #####.#####
        - name: baths
          weight: 6
          limit: 3
          map: |
            #####.#####
            ###.....###
            ##..~~~..##
            #..~~~~~..#
            #.~~~O~~~.#
            ..~~~~~~~..
            #..~~~~~..#
            ##..~~~..##
            ###.....###
            #####.#####
        - name: fountain
          limit: 4
          map: |
            ####.####
            ##.....##
            #..O~O..#
            ...~~~...
            #..O~O..#
            ##.....##
            ####.####
        - name: colonnade
          limit: 4
          map: |
            #####.#####
            #.O.O.O.O.#
            ..=======..
            #.O.O.O.O.#
            #####.#####
        - name: flooded store
          limit: 4
          map: |
            ##.######
            #...~~~~#
            #....~~~#
            .......~#
            #~.......
            #~~~....#
            ######.##
        - name: strongroom
          tags: [treasure]
          limit: 2
          weight: 3
          map: |
            #######
            #c.=.c#
            #..=..#
            #O.=.O#
            ###.###

  - use: roles

guarantees:
  - use: connected
  - use: reachable
  - use: boss_farthest
