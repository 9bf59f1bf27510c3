# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
covers: [doors_anywhere 3dc4bb, doors_at_the_end 0d8822, doors_far_from_the_virus babaf3, doors_in_line 729744, edges_do_not_wrap 76cfe2, largest_answer b5dca8, little_to_save d437dd, long_way_round 1a7914, random_floor 65ce09, slowest_floods 86e91f, tenth_virus 0cf031, three_empty_cells f6ea19, wall_across_a_corridor 1fb3f7, walls_to_spare c61a4d]
tests:
  small-random: {digest: '7b4603b9bbdd851b', seed: 333975, picks: n=~1 m=~3 lab=noise/any/any/95 lab.0=max}
  min-all-min: {digest: 'b8455d8bc69d00e1', seed: 236527, picks: n=~1 m=~1 lab=noise/min/min}
  min-all-max: {digest: '7680db99df6c9e2a', seed: 756992, picks: n=~1 m=~1 lab=noise/max/max lab.0=max}
  min-random: {digest: '91b877d72ed9acf2', seed: 377219, picks: n=~1 m=~1 lab=noise/s0/s1/30/any/any/2}
  min-all-min-2: {digest: '010c781834d688ca', seed: 743439, picks: n=min m=min lab=noise/min/min}
  little-to-save: {digest: 'e8b8181af42dc2ee', seed: 463307, generator: little_to_save, arguments: '{"picture": ".V. V.V .V."}'}
  lab-0-max: {digest: '86f854b9a6545312', seed: 844287, picks: lab.0=max n=~3 m=~3 lab=noise/s1/s0/30/ends lab.2=min}
  three-empty-cells: {digest: 'e8544a8664639e5a', seed: 441183, generator: three_empty_cells, arguments: '{"picture": ".VV V.V VV."}'}
  little-to-save-2: {digest: 'f913f496502e4ea2', seed: 847567, generator: little_to_save, arguments: '{"picture": "V.V ... V.V"}'}
  small-columns: {digest: '5c67ff1612e34774', seed: 425886, picks: n=~2 m=~2 lab=columns/s0/s1/40/back/any/2}
  three-empty-cells-2: {digest: 'a86a3ffeb6a1b4b6', seed: 903595, generator: three_empty_cells, arguments: '{"picture": "VV# ### ..."}'}
  min-all-max-2: {digest: 'a03217b07dce8960', seed: 481566, picks: n=~1 m=~1 lab=noise/max/max}
  walls-to-spare: {digest: 'fe0ea78f30dbccec', seed: 551231, generator: walls_to_spare, arguments: '{"picture": "VV.# ##.# ...."}'}
  small-rooms: {digest: 'bc5ef8bbf1768802', seed: 819381, picks: n=~4 m=~2 lab=rooms/s1/s0}
  m-min: {digest: 'ae0600f609ba0837', seed: 858891, picks: m=min n=~4 lab=noise/s0/s1/20/core/any/2}
  small-coil: {digest: 'b913510387a8d68a', seed: 233077, picks: n=~1 m=~5 lab=coil/s0/s1/10/any/any/2}
  doors-at-the-end: {digest: '2ada4ef9662d2a6e', seed: 671296, generator: doors_at_the_end, arguments: '{"doors": "first", "size": [3, 5]}'}
  doors-at-the-end-2: {digest: '4d2b4a660e6d8560', seed: 504899, generator: doors_at_the_end, arguments: '{"doors": "last", "size": [3, 5]}'}
  lab-0-min: {digest: 'aadc873c89258091', seed: 292484, picks: lab.0=min n=~2 m=~5 lab=noise/s0/s1/20}
  small-all-min: {digest: 'd01866a6a4a1fa94', seed: 820398, picks: lab=noise/min/min n=~5 m=~2}
  doors-anywhere: {digest: '0d740906a0588125', seed: 905744, generator: doors_anywhere, arguments: '{"m": 4, "n": 4}'}
  small-random-2: {digest: '4ac28ece80a2be8f', seed: 478211, picks: n=~3 m=~6 lab=noise/any/any/30 lab.2=min}
  walls-to-spare-2: {digest: '09c12f9133862fb6', seed: 562768, generator: walls_to_spare, arguments: '{"picture": "VV.... ###... ......"}'}
  n-min: {digest: '2cea608d851b6e6c', seed: 909909, picks: n=min m=~6 lab=noise/s0/s1/30/core}
  lab-2-max: {digest: '5f0e4fd632ce47b1', seed: 114489, picks: lab.2=max n=~2 m=~6 lab=noise/s1/s0/60/back}
  small-comb: {digest: 'd1fba54d167a8be5', seed: 915326, picks: n=~6 m=~3 lab=comb/s0/s1/40/near/any/1 lab.0=any}
  smallest-answer: {digest: '42cb552ef95be73f', seed: 860517, picks: n=~6 m=~1 lab=noise/s0/s1/30 lab.0=any}
  small-random-3: {digest: '84611d133a8b1a22', seed: 113378, picks: n=~4 m=~5 lab=noise/s1/s0/20/ends/any/2}
  doors-anywhere-2: {digest: '0b47ea580b6ad787', seed: 315073, generator: doors_anywhere, arguments: '{"n": 5, "m": 4}'}
  small-single: {digest: 'f31f2ffcba5cd9da', seed: 708649, picks: n=~3 m=~7 lab=single/s0/s1/30 lab.2=min}
  small-all-max: {digest: '4ce3d8e95a8e0e1d', seed: 253587, picks: lab=noise/max/max n=~2 m=~7 lab.2=min}
  small-blobs: {digest: 'c442e7529262ae08', seed: 814093, picks: n=~7 m=~2 lab=blobs/s0/s1/30}
  small-snake: {digest: '1a602b29bdafbad6', seed: 619175, picks: n=~7 m=~1 lab=snake/s0/s1/10/ends lab.2=min}
  wall-across-a-corridor: {digest: 'e3a40e0c0171cbdc', seed: 130806, generator: wall_across_a_corridor, arguments: '{"turn": 0}'}
  m-max: {digest: '3d6108d89a97e9a4', seed: 781662, picks: m=max n=~1 lab=flat/s0/s0/50/ends}
  m-long: {digest: 'cfa7e8b271259189', seed: 772223, picks: 'n=~3:7 m=max lab=flat/s0/s0/50/ends', most_values: 1749974}
  wall-across-a-corridor-2: {digest: 'bf663a903413116a', seed: 737747, generator: wall_across_a_corridor, arguments: '{"turn": 6}'}
  n-max: {digest: 'f6a6826a247e827a', seed: 652353, picks: n=max m=~1 lab=trail/s0/s1/30/ends}
  random-floor: {digest: 'f52113762427c706', seed: 662632, generator: random_floor, arguments: '{"m": 5, "n": 5, "viruses": 6, "walls": 10}'}
  random-floor-2: {digest: '5a2d479da1acd51e', seed: 581919, generator: random_floor, arguments: '{"m": 5, "viruses": 5, "walls": 10, "n": 5}'}
  lab-2-min: {digest: '34359db9ef63588a', seed: 555878, picks: lab.2=min n=~4 m=~7 lab=noise/s0/s1/5}
  small-random-4: {digest: 'f22938ae59541005', seed: 485894, picks: n=~7 m=~4 lab=noise/s1/s0/85/core}
  random-floor-3: {digest: 'f4766d4b23428f76', seed: 148092, generator: random_floor, arguments: '{"viruses": 6, "walls": 10, "m": 6, "n": 5}'}
  small-random-5: {digest: 'cd103ac664c62690', seed: 613914, picks: n=~5 m=~6 lab=noise/any/any/60}
  random-floor-4: {digest: '95f4748627f76d4b', seed: 242855, generator: random_floor, arguments: '{"viruses": 7, "walls": 42, "n": 5, "m": 6}'}
  random-floor-5: {digest: 'e6d83376116de769', seed: 146635, generator: random_floor, arguments: '{"walls": 12, "m": 5, "n": 6, "viruses": 5}'}
  small-random-6: {digest: 'e602d9a71044cbfc', seed: 337976, picks: n=~5 m=~7 lab=noise/s0/s1/15}
  random-floor-6: {digest: '585d7e022389f66e', seed: 118717, generator: random_floor, arguments: '{"n": 5, "m": 7, "viruses": 2, "walls": 10}'}
  largest-answer: {digest: '494333065206cb04', seed: 553534, picks: n=~7 m=~5 lab=noise/s0/s1/10/back/any/1}
  small-random-7: {digest: 'ca8c7af5a349c1d5', seed: 159226, picks: n=~6 m=~6 lab=noise/s0/s1/15/near/any/2}
  small-random-8: {digest: '4860e09914d06136', seed: 93108, picks: n=~6 m=~6 lab=noise/s0/any/60/corners}
  random-floor-7: {digest: 'b6696d65521c5016', seed: 404080, generator: random_floor, arguments: '{"walls": 12, "m": 6, "n": 6, "viruses": 4}'}
  small-random-9: {digest: '65bb360e822628f8', seed: 596370, picks: n=~6 m=~7 lab=noise/s0/any/60/back lab.2=any}
  small-upright-wall: {digest: '53d71c324a75b856', seed: 248378, picks: n=~7 m=~6 lab=upright-wall/s0/s1/20 lab.2=min}
  random-floor-8: {digest: '9ebe692211946722', seed: 319870, generator: random_floor, arguments: '{"viruses": 7, "walls": 16, "m": 6, "n": 8}'}
  doors-anywhere-3: {digest: '5c317c4b9084d423', seed: 951981, generator: doors_anywhere, arguments: '{"m": 6, "n": 8}'}
  n-long: {digest: 'eb654d2794d0707b', seed: 288989, picks: 'm=~3:7 n=max lab=trail/s0/s1/30/ends', most_values: 1749988}
  small-descent: {digest: '7ef3c486ce1a262f', seed: 89902, picks: n=~7 m=~7 lab=descent/s1/s0/40/back/any/1}
  largest-answer-2: {digest: '9e450a6e0d9fe581', seed: 977449, generator: largest_answer, arguments: '{"turn": 3}'}
  doors-at-the-end-3: {digest: 'bd13f10cfabb24a7', seed: 510368, generator: doors_at_the_end, arguments: '{"doors": "last", "size": [8, 8]}'}
  doors-in-line: {digest: '44a7fd72ed66baf4', seed: 81539, generator: doors_in_line, arguments: '{"doors": [[4, 1], [4, 4], [4, 6]]}'}
  slowest-floods: {digest: 'd918755d2ffcfce2', seed: 67113, generator: slowest_floods, arguments: '{"turn": 4}'}
  slowest-floods-2: {digest: 'b481f88f8f4d6457', seed: 929144, generator: slowest_floods, arguments: '{"turn": 0}'}
  doors-in-line-2: {digest: '7e660af357a7248b', seed: 165633, generator: doors_in_line, arguments: '{"doors": [[0, 7], [4, 3], [7, 0]]}'}
  doors-far-from-the-virus: {digest: '5b10601a5ebd3047', seed: 94335, generator: doors_far_from_the_virus, arguments: '{"turn": 7, "picture": "V.V..... .V.V.... V.V..... ........ ........ #######. ........ ........"}'}
  tenth-virus: {digest: 'd14664706bf85abc', seed: 25942, generator: tenth_virus, arguments: '{"turn": 3}'}
  doors-in-line-3: {digest: '6b3cdc7a85432ac4', seed: 78346, generator: doors_in_line, arguments: '{"doors": [[0, 0], [3, 7], [7, 7]]}'}
  largest-answer-3: {digest: '114992d4431a00ae', seed: 859259, generator: largest_answer, arguments: '{"turn": 5}'}
  long-way-round: {digest: 'da09e3702c288b58', seed: 173994, generator: long_way_round, arguments: '{"picture": "......## ....#... ..#V##.. ...V.... ..###.#. .##...#. ....###. .#.#VV.V"}'}
  long-way-round-2: {digest: 'b6562f70cee57634', seed: 73091, generator: long_way_round, arguments: '{"picture": ".....##. ##.#.##V #.....## #....... ........ ..#...VV #..##VV# #...V#.V"}'}
  doors-in-line-4: {digest: 'f3ab18701a0c45dd', seed: 963405, generator: doors_in_line, arguments: '{"doors": [[0, 7], [1, 7], [2, 7]]}'}
  edges-do-not-wrap: {digest: '13937b34e5a89f15', seed: 918384, generator: edges_do_not_wrap, arguments: '{"turn": 2}'}
  doors-far-from-the-virus-2: {digest: '1de4e30c39f5d346', seed: 837844, generator: doors_far_from_the_virus, arguments: '{"turn": 7, "picture": "V.V.V.V. .V.V.V.V ........ ........ ###...## ........ ........ ........"}'}
  doors-at-the-end-4: {digest: 'aea383447ceab28c', seed: 152548, generator: doors_at_the_end, arguments: '{"doors": "first", "size": [8, 8]}'}
  doors-far-from-the-virus-3: {digest: '801ef6c29f74dfca', seed: 436410, generator: doors_far_from_the_virus, arguments: '{"turn": 0, "picture": "..#..#.. ..#..#.. .##.###. ........ ........ .V..V..V V..V..V. ........"}'}
  doors-far-from-the-virus-4: {digest: '70234c4bb7d090b1', seed: 792235, generator: doors_far_from_the_virus, arguments: '{"turn": 7, "picture": "..#..#.. ..#..#.. .##.###. ........ ........ .V..V..V V..V..V. ........"}'}
  edges-do-not-wrap-2: {digest: '15f5dcd63113a0cf', seed: 70726, generator: edges_do_not_wrap, arguments: '{"turn": 5}'}
  three-empty-cells-3: {digest: 'e6bcd6a1046f373d', seed: 931119, generator: three_empty_cells, arguments: '{"picture": ".V###### ######## ######## ###.#### ######## ######## ######## ######V."}'}
  long-way-round-3: {digest: '1f88c163078b618a', seed: 444740, generator: long_way_round, arguments: '{"picture": "#....... ..###### V..##V.. ....##.V #...##V# ..##...V #...V##. .##V...."}'}
  long-way-round-4: {digest: 'cf92d795e9fbfa03', seed: 702668, generator: long_way_round, arguments: '{"picture": "#....... #.###.#. #...#.V. V.#...## ...#..#. ..##..#. ......#. ........"}'}
  edges-do-not-wrap-3: {digest: 'f265e84cc427f4a0', seed: 710359, generator: edges_do_not_wrap, arguments: '{"turn": 0}'}
  little-to-save-3: {digest: '64c55976673f6a31', seed: 527373, generator: little_to_save, arguments: '{"picture": "V..V...V ........ ...V.... V......V ........ ....V... ........ V..V...V"}'}
  doors-far-from-the-virus-5: {digest: '8197dc3b2fb76fc3', seed: 204667, generator: doors_far_from_the_virus, arguments: '{"turn": 0, "picture": "V.V..... .V.V.... V.V..... ........ ........ #######. ........ ........"}'}
  edges-do-not-wrap-4: {digest: '5932cdccd5f4a35e', seed: 581165, generator: edges_do_not_wrap, arguments: '{"turn": 4}'}
  doors-far-from-the-virus-6: {digest: '3bc23d07b99601d4', seed: 677900, generator: doors_far_from_the_virus, arguments: '{"turn": 0, "picture": "V.V.V.V. .V.V.V.V ........ ........ ###...## ........ ........ ........"}'}
  walls-to-spare-3: {digest: '61ef57d2e07cf4cf', seed: 233765, generator: walls_to_spare, arguments: '{"picture": "V#...... ##...... ........ ........ ........ ........ ......## ......#V"}'}
  max-checkerboard: {digest: '884d4706a7afb261', seed: 882852, picks: n=max m=max lab=checkerboard/s0/s1/50/ends}
  largest-answer-4: {digest: 'ee6305287f52f045', seed: 218770, generator: largest_answer, arguments: '{"turn": 0}'}
  max-full: {digest: '956e55dda7a28be7', seed: 769581, picks: n=max m=max lab=flat/s1/s1/50/ends}
  max-empty: {digest: 'aae90dcfb0afc609', seed: 118702, picks: n=max m=max lab=flat/s0/s0/50/ends}
  max-snake: {digest: 'e4cb9fb454f7f992', seed: 42618, picks: n=max m=max lab=snake/s0/s1/50/ends}
  max-random: {digest: '749b63bc031f6d43', seed: 776727, picks: n=max m=max lab=trail/s0/s1/30/ends}
  max-sparse: {digest: 'ce87db891eb9287c', seed: 355262, picks: n=max m=max lab=noise/s0/s1/3/ends}
  max-snake-2: {digest: 'd921b9b85030cd11', seed: 412620, picks: n=max m=max lab=snake/s1/s0/50/ends}
  tenth-virus-2: {digest: 'ba1563774ea91afc', seed: 137114, generator: tenth_virus, arguments: '{"turn": 0}'}
