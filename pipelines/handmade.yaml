# Rooms drawn by hand and stitched door to door, from an entrance to a boss's lair.
landweave: 1
name: handmade
size: [80, 60]
# Past 26 rooms, `stitch` itself says how many fit.
min_size: ["min(57, 26 + ceil(1.2 * $rooms))", "min(57, 26 + ceil(1.2 * $rooms))"]
edge: wall

params:
  rooms: {default: 26, min: 5, max: 100000, doc: The exact number of rooms}
  chain: {default: 0.5, min: 0, max: 1, doc: Low gives a cluster around the start and high gives one long way}

tiles:
  wall:   {color: "#26242e", glyph: "#", walkable: false}
  floor:  {color: "#c4b9a4", glyph: "."}
  carpet: {color: "#a8574f", glyph: "="}
  moss:   {color: "#8fa36e", glyph: ","}
  pillar: {color: "#6b6675", glyph: "O", walkable: false}
  water:  {color: "#3f76a6", glyph: "~", walkable: false}

markers:
  chest: {color: "#f0b429", glyph: "$", shape: square}
  altar: {color: "#f4f1ff", glyph: "_", shape: triangle}

passes:
  - use: stitch
    with:
      rooms: $rooms
      chain: $chain
      corridor: [1, 4]                        # 1 is a shared wall
      required: {treasure: 2, shrine: 1}      # exactly so many rooms with these tags
      rotate: true
      mirror: true
      markers:                                # glyphs that become features in `spawns`
        S: {kind: start, tile: carpet}
        E: {kind: exit, tile: carpet}
        B: {kind: enemy, tile: carpet, properties: {type: boss, cost: 20}}
        m: {kind: enemy, properties: {type: guard, cost: 2}}
        c: chest
        A: {kind: altar, tile: moss}
      # Each gap in an outer wall is a place for a door, and is walled up if no room comes to it. A template can also
      # list its `doors`, as the cell block does, or be read with `map: {file: room.txt}`.
      templates:
        - name: gatehouse
          tags: [start]
          map: |
            ####.####
            ##.....##
            #..O.O..#
            #...=...#
            ...=S=...
            #...=...#
            #..O.O..#
            ##.....##
            ####.####
        - name: landing
          tags: [start]
          map: |
            ###.###.###
            #.........#
            ....===....
            #~~.=S=.~~#
            #~~~~~~~~~#
            ###########

        - name: throne room
          tags: [boss]
          map: |
            ###############
            ###~~.=E=.~~###
            ##~~..===..~~##
            #.....=B=.....#
            #..O...=...O..#
            #......=......#
            #..O.m.=.m.O..#
            #......=......#
            #..O...=...O..#
            ##.....=.....##
            #######.#######
        - name: arena
          tags: [boss]
          map: |
            #############
            #####=E=#####
            ###...=...###
            ##..O...O..##
            #...........#
            #.O..===..O.#
            #....=B=....#
            #.O..===..O.#
            #...........#
            ##..O...O..##
            ###.......###
            ######.######

        - name: vault
          tags: [treasure]
          map: |
            #######
            #c.c.c#
            #.===.#
            #O.=.O#
            #..=..#
            ###.###
        - name: moated hoard
          tags: [treasure]
          map: |
            #########
            #~~~~~~~#
            #~~.c.~~#
            #~~...~~#
            #~~~.~~~#
            #..m....#
            ####.####

        - name: overgrown shrine
          tags: [shrine]
          map: |
            #########
            ###,,,###
            ##,,A,,##
            #~,,,,,~#
            #~O,,.O~#
            ...,.....
            ##.....##
            ####.####

        - name: pillared hall
          tags: [combat]
          weight: 1.5
          map: |
            ####.#####.####
            #.............#
            #.O..O...O..O.#
            ...====m====...
            #.O..O...O..O.#
            #.............#
            #######.#######
        - name: cistern
          tags: [combat]
          map: |
            #####.#####
            #,........#
            #,~~~.~~~.#
            #.~~~.~~~.#
            .....m.....
            #.~~~.~~~.#
            #.~~~.~~~,#
            #.......,,#
            #####.#####
        - name: barracks
          tags: [combat]
          map: |
            ##.#########
            #...#m.#.m.#
            #...#..#...#
            #...........
            ....#..#...#
            #...#..#...#
            #########.##
        - name: rotunda
          tags: [combat]
          map: |
            #####.#####
            ####...####
            ##.......##
            ##...m...##
            #...O~O...#
            ....~~~....
            #...O~O...#
            ##.......##
            ##.......##
            ####...####
            #####.#####
        - name: grotto
          tags: [combat]
          map: |
            ####.#########
            ###,..,#######
            ##,......,,###
            ....,~~,.....#
            #..,~~~~,.m...
            ##..,~~~~...##
            ####..,,...###
            ######...#####
            #######.######
        - name: bent hall
          tags: [combat]
          map: |
            ###.#######
            #.....#####
            #.O.O.#####
            ......#####
            #.O.......#
            #...m..O...
            #.O.O.....#
            #.........#
            ######.####
        - name: cell block
          tags: [combat]
          limit: 2                            # at most twice in a level
          doors:
            - {side: left, offset: 4}
            - {side: right, offset: 4}
          map: |
            #############
            #..#m.#..#,,#
            #..#..#..#.,#
            ##.##.##.##.#
            #...........#
            #.##.##.##.##
            #..#,.#..#.m#
            #..#,,#..#..#
            #############
        - name: guard post
          tags: [combat]
          map: |
            ###.###
            #.....#
            ...m..#
            #......
            #.....#
            ##.####

        - name: crossing
          tags: [passage]
          map: |
            ####.####
            ###...###
            ###.=.###
            #...=...#
            ..==O==..
            #...=...#
            ###.=.###
            ###...###
            ####.####
        - name: bridge
          tags: [passage]
          weight: 0.7
          map: |
            #############
            #..~~~~~~~..#
            #..~~~~~~~..#
            .............
            #..~~~~~~~..#
            #..~~~~~~~..#
            #############
        - name: gallery
          tags: [passage]
          weight: 0.7
          map: |
            ###.#########
            #...O...O...#
            ..=========..
            #...O...O...#
            #########.###

  # The templates have settled the roles, the start and the exit; this adds each room's distance.
  - use: roles

guarantees:
  - use: connected
  - use: reachable        # every marker, room and door
  - use: path             # from the start to the exit; reports path.length
  - use: boss_farthest
  - use: required
    with:
      content: [start, exit, boss, chest]
