# Loot without a map. To inspect a table:
#
#     landweave run examples/loot --set count=100000 --set table=late -o drops.csv
#
# To roll during play, keep one seed, and set `state` to the `state` of the last item that you got.
landweave: 1
name: loot
size: [1, 1]

params:
  table: {default: early, choices: [early, late, boss], doc: The table to roll on}
  count: {default: 20, min: 0, max: 1000000, doc: How many items to roll}
  level: {default: 1, min: 1, max: 99, doc: Higher levels give rarer items with larger values}
  pity: {default: 10, min: 0, max: 1000, doc: After this many drops below rare the next is rare or better; 0 turns it off}
  no_repeat: {default: 1, min: 0, max: 8, doc: This many of the latest items cannot drop again}
  state: {default: new, doc: Where the last rolls left off}

passes:
  - use: loot
    with:
      drops: {table: $table, count: $count}
      level: $level
      pity: {after: $pity, rarity: rare}
      no_repeat: $no_repeat
      state: $state

      # A plain name is an item of weight 1. A table can roll on other tables.
      tables:
        weapons: [{item: Dagger, weight: 3}, {item: Sword, weight: 2}, Bow, {item: Runeblade, min_level: 10}]
        armour: [{item: Cap, weight: 2}, Buckler, {item: Hauberk, min_level: 5}]
        jewellery:
          - {item: Ring, weight: 3, stats: [attack, critical, health, mana]}
          - Amulet
        early: [{table: weapons}, {table: armour}]
        late: [{table: weapons, weight: 2}, {table: armour, weight: 2}, {table: jewellery}]
        boss:
          entries: [{table: weapons}, {table: jewellery}, {item: Crown of Ash, weight: 0.1, rarity: legendary}]
          rarities: {rare: 6, epic: 3, legendary: 1}

      # These are the defaults. Each level adds `growth` times the weight. No value exceeds `cap` times its range.
      rarities:
        common:    {weight: 50}
        uncommon:  {weight: 30, growth: 0.05, affixes: 1, cap: 1.5}
        rare:      {weight: 15, growth: 0.1, affixes: 2, cap: 2}
        epic:      {weight: 4, growth: 0.2, affixes: 3, cap: 3}
        legendary: {weight: 1, growth: 0.3, affixes: 4, cap: 4}

      affixes:
        - {stat: attack, value: [4, 20], prefix: Savage, suffix: of Ruin, weight: 2}
        - {stat: defence, value: [2, 12], prefix: Sturdy, suffix: of Warding, weight: 2}
        - {stat: speed, value: [1, 6], prefix: Nimble, suffix: of the Hare}
        - {stat: critical, value: [0.01, 0.08], prefix: Keen, suffix: of the Hawk}
        - {stat: health, value: [10, 60], prefix: Hale, suffix: of the Ox}
        - {stat: mana, value: [5, 40], prefix: Runed, suffix: of the Moon}
