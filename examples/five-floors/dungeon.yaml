# Five floors from one file. The knob `floor` picks the layout, and each floor takes its own child of the game's seed.
# `furnish` is this folder's own pass: see furnish.cpp.
#
#   landweave run dungeon.yaml --plugins build --seed "my game" --child 3 --set floor=3 -o floor-3.png
landweave: 1
name: five-floors
size: [80, 60]
min_size: [48, 48]
edge: wall

params:
  floor: {default: 1, min: 1, max: 5, doc: "Keep, crypt, cistern, grotto or forge"}

tiles:
  wall:   {color: "#1d1b24", glyph: "#", walkable: false}
  floor:  {color: "#c9bda4", glyph: "."}
  flags:  {color: "#8f939e", glyph: "_"}
  basalt: {color: "#6a5a5c", glyph: "-"}
  earth:  {color: "#8c7a62", glyph: ":"}
  moss:   {color: "#5f9468", glyph: ","}
  carpet: {color: "#a5463f", glyph: "="}
  gilt:   {color: "#d9ad4b", glyph: "*"}
  bridge: {color: "#96683c", glyph: "H"}
  puddle: {color: "#78aab4", glyph: ";"}
  pillar: {color: "#38333f", glyph: "O", walkable: false}
  tomb:   {color: "#e9e6dc", glyph: "T", walkable: false}
  water:  {color: "#2f6c9e", glyph: "~", walkable: false}
  lava:   {color: "#f0661e", glyph: "^", walkable: false}

markers:
  room: {shape: none}

passes:
  # A step whose `if` is false is left out, so each floor runs one of these five groups.
  - id: keep
    if: $floor == 1
    passes:
      - {use: bsp, with: {min_leaf: 13, min_room: 7, room_share: 0.7, loops: 0.3}}
      - roles
      - use: furnish
        with:
          bridge: bridge
          styles:
            - {name: hall, aisle: carpet, columns: pillar, weight: 2}
            - {name: chamber, rug: flags}
            - {name: tower, outline: round, disc: flags}
            - {name: garden, outline: octagon, disc: moss}
            - {name: chapel, outline: cross, aisle: carpet}
            - {name: vault, roles: treasure, outline: octagon, rug: gilt}
            - {name: throne room, roles: boss, rug: carpet, aisle: gilt, columns: pillar}

  - id: crypt
    if: $floor == 2
    passes:
      - {use: bsp, with: {min_leaf: 10, min_room: 5, room_share: 0.6, aspect: 2.5, loops: 0.2, floor: flags}}
      - roles
      - use: furnish
        with:
          styles:
            - {name: graves, grid: tomb, weight: 2}
            - {name: gallery, columns: tomb, weight: 2}
            - {name: ossuary, outline: round, disc: earth}
            - {name: chantry, outline: cross, weight: 2}
            - {name: reliquary, roles: treasure, outline: cross, rug: gilt}
            - {name: mausoleum, roles: boss, outline: octagon, aisle: carpet}

  - id: cistern
    if: $floor == 3
    passes:
      - {use: bsp, with: {min_leaf: 14, min_room: 9, room_share: 0.7, loops: 0.3, floor: flags}}
      - roles
      - use: furnish
        with:
          bridge: bridge
          styles:
            - {name: tank, rug: water}
            - {name: well, outline: round, disc: water, weight: 2}
            - {name: canal, aisle: water, columns: pillar}
            - {name: undercroft, rug: puddle, grid: pillar}
            - {name: landing, roles: start, outline: octagon}
            - {name: lair, roles: boss, outline: round, disc: puddle}
      - {use: veins, with: {tile: moss, through: flags, share: 0.25, size: 9}}

  # No rooms here: `endpoints` places the stairs, and the enemies go by area.
  - id: grotto
    if: $floor == 4
    passes:
      - {use: fill, with: {weights: {wall: 0.485, earth: 0.515}}}
      - {use: automaton, with: {dead: earth}}
      - border
      - {use: connect, with: {tile: earth, width: 2, min_size: 12}}
      # Lakes go only where the cave is wide, and so leave a way along the wall.
      - {id: width, use: proximity, out: width, with: {when: terrain == wall, within: 8}}
      - {id: lakes, use: classify, with: {rules: [{when: width > 3, tile: water}]}}
      - {id: shore, use: hierarchy, with: {buffer: puddle, exempt: wall}}
      - {id: moss, use: veins, with: {tile: moss, through: earth, share: 0.4, size: 12}}
      - endpoints

  - id: forge
    if: $floor == 5
    passes:
      - {use: bsp, with: {min_leaf: 17, min_room: 11, room_share: 0.75, padding: 2, floor: basalt}}
      - roles
      - use: furnish
        with:
          bridge: flags
          styles:
            - {name: crucible, outline: round, disc: lava}
            - {name: foundry, aisle: lava, columns: pillar}
            - {name: anvil, outline: cross, rug: flags}
            - {name: hoard, roles: treasure, outline: octagon, rug: gilt, columns: pillar}
            - {name: gate, roles: start, outline: octagon, aisle: flags, columns: pillar}
            - {name: heart, roles: boss, outline: round, ring: lava, disc: flags}

  # Furniture can shut off a corner. This walls it up, and digs nothing.
  - {id: corners, use: connect, with: {join: false, min_size: 200}}

  - use: locks
    if: $floor != 4
    with: {count: 1 + $floor / 2}

  - use: enemies
    with:
      depth: $floor
      difficulty: [$floor - 1, $floor]
      budget: [1 + $floor, 4 + 2 * $floor]
      parity: odd
      pool:
        - {type: rat, cost: 1}
        - {type: guard, cost: 2, weight: 3, tiles: [floor, carpet]}
        - {type: skeleton, cost: 2, weight: 3, tiles: flags, min_difficulty: 1}
        - {type: eel, cost: 3, weight: 4, tiles: puddle}
        - {type: sporeling, cost: 3, weight: 4, tiles: moss, min_difficulty: 2}
        - {type: troll, cost: 5, weight: 2, min_difficulty: 3}
        - {type: salamander, cost: 6, weight: 5, tiles: basalt}
      boss: {type: warden, cost: 8 * $floor}

  - use: loot
    with:
      level: [2 * $floor - 1, 2 * $floor]
      parity: even
      tables:
        finds: [{item: Healing Draught, weight: 3, rarity: common}, Sword, Shield, {item: Runeblade, min_level: 6}]
      drops:
        - {table: finds, count: [4, 6]}
        - {table: finds, rooms: treasure, count: 2, optional: true}

guarantees:
  - connected
  - solvable
  - {use: path, with: {min: map_width}}
