# One floor of a roguelike, ready to play: rooms, locks and keys, enemies, a boss, loot and a navigation mesh.
landweave: 1
name: roguelike
size: [80, 60]
min_size: [22, 22]      # four rooms
edge: wall

params:
  depth: {default: 1, min: 1, max: 50, doc: The number of this floor; deeper means more and stronger enemies and better loot}
  difficulty: {default: 0.5, min: 0, max: 1, doc: Raises the enemies' budgets and lets the dangerous ones in sooner}
  locks: {default: 2, min: 1, max: 6, doc: Locked doors; the last one guards the boss}

tiles:
  wall:  {color: "#2b2833", glyph: "#", walkable: false}
  floor: {color: "#cbbfa5", glyph: "."}

passes:
  # The layout. Rooms of 7 cells or more leave space to fight in, away from the doors.
  - use: bsp
    with: {min_leaf: 11, min_room: 7, loops: 0.15}
  - use: roles
  - use: distance

  # Each key lies behind the lock before its own. With `consumed: true`, any key fits any door and is used up.
  - use: locks
    with: {count: $locks}

  # Enemies and loot never read each other, so editing one leaves the other alone. `parity` keeps them off each other's
  # cells. A pair such as [2, 8] runs from the start to the far end of the level.
  - use: enemies
    with:
      depth: $depth
      difficulty: [0.3 * $difficulty, 0.5 + $difficulty]
      budget: [1 + 2 * $difficulty, 4 + 10 * $difficulty]
      roles: {start: 0, treasure: 1.25}
      parity: odd
      pool:
        - {type: rat, cost: 1, weight: 3}
        - {type: bat, cost: 1, weight: 2, min_difficulty: 0.1}
        - {type: skeleton, cost: 2, weight: 4, min_difficulty: 0.2}
        - {type: cultist, cost: 3, weight: 4, min_difficulty: 0.4}
        - {type: wraith, cost: 4, weight: 3, min_difficulty: 0.6}
        - {type: ogre, cost: 6, weight: 3, min_difficulty: 0.8}
      boss: {type: lich, cost: 15, minions: [2, 4], minion_types: [skeleton, wraith]}

  - use: loot
    with:
      level: [$depth, $depth + 2]
      pity: {after: 6, rarity: rare}
      no_repeat: 2
      parity: even
      tables:
        supplies:
          - {item: Healing Draught, weight: 3, rarity: common}
          - {item: Torch, rarity: common}
          - {item: Scroll of Mapping, rarity: uncommon, stats: []}
        weapons: [Dagger, Sword, Mace, Bow, {item: Halberd, min_level: 3}, {item: Runeblade, min_level: 6}]
        armour: [Cap, Buckler, Boots, {item: Hauberk, min_level: 3}]
        early:
          - {table: supplies, weight: 2}
          - {table: weapons}
          - {table: armour}
        late:
          - {table: supplies}
          - {table: weapons, weight: 2}
          - {table: armour, weight: 2}
          - {item: Ring, weight: 0.5}
        boss:
          entries: [{table: weapons, weight: 2}, {table: armour}, Amulet]
          rarities: {rare: 6, epic: 3, legendary: 1}
      drops:
        - {table: early, rooms: combat, progress: [0, 0.5], chance: 0.4, optional: true}
        - {table: late, rooms: combat, progress: [0.5, 1], chance: 0.4, optional: true}
        - {table: late, rooms: treasure, count: [2, 3], optional: true}
        - {table: boss, rooms: boss, count: 2}

  - use: navmesh

guarantees:
  - use: connected
  - use: boss_farthest
  - use: solvable

  # `retry_from` rolls only that pass again, so a demand on the enemies or the loot never costs you the layout.
  - id: enough_enemies
    use: holds
    retry_from: enemies
    with: {that: enemies.count >= bsp.rooms / 2, otherwise: there are too few enemies}
  - id: enough_loot
    use: holds
    retry_from: loot
    with: {that: loot.count >= bsp.rooms / 4, otherwise: there is too little loot}
