# A template for every room that can take one.
landweave: 1
extends: examples/prefabs
size: [250, 250]
passes:
  - id: prefabs
    with:
      mirror: true
      templates:
        - name: cell
          map: |
            ###.###
            #..c..#
            ...O...
            #.....#
            ###.###
        - name: hall
          map: |
            ##.####.##
            #........#
            ..O.==.O..
            #..c==...#
            #.O....O.#
            ####..####
