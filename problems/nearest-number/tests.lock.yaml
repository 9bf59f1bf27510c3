# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
covers: [all_zero ff240f, close_pair be3dc1, countless_paths 3a6a7e, few_sources 542e5b, full_rows d134c7, longest_output 5826aa, one_corner d8610d, opposite_corners c6c7b2, ring_of_ties 3697ca, scattered faa4f9]
tests:
  all-zero: {digest: '5d90ef7fc0d040fd', seed: 973086, generator: all_zero, arguments: '{"n": 1}'}
  min-random: {digest: 'ffdb2b471864a2f3', seed: 160919, picks: n=min grid=noise/small/small}
  min-random-2: {digest: 'b02374693e467e28', seed: 939358, picks: n=~1 grid=noise/any/same/60/near}
  min-all-max: {digest: '2d71fd9250e00bd6', seed: 421279, picks: n=~1 grid=noise/max/max}
  all-zero-2: {digest: 'a5a9ddc641534c3d', seed: 36679, generator: all_zero, arguments: '{"n": 2}'}
  small-rooms: {digest: 'a3ba20f7adfd6533', seed: 819381, picks: n=~2 grid=rooms/min/small/50/core}
  small-spiral: {digest: 'bf11c18d4c34ec92', seed: 560014, picks: n=~2 grid=spiral/size/same/95/back}
  opposite-corners: {digest: '0994d20848886e11', seed: 235855, generator: opposite_corners, arguments: '{"n": 2, "second": 7}'}
  small-random: {digest: '974a050fe3c90751', seed: 670585, picks: n=~2 grid=noise/any/min/95}
  pair: {digest: '949fb89fd6a3fed2', seed: 614239, picks: n=~2 grid=noise/zero/multiples/60}
  opposite-corners-2: {digest: '2ae4dbd97ee2c8d9', seed: 183387, generator: opposite_corners, arguments: '{"n": 2, "second": 1000000}'}
  small-all-min: {digest: '47ece90951186414', seed: 827617, picks: grid=noise/min/min n=~3}
  small-snake: {digest: '9ca1fc3040c90c77', seed: 619175, picks: n=~3 grid=snake/zero/size/10/ends}
  one-corner: {digest: '9d90258802e20138', seed: 58688, generator: one_corner, arguments: '{"n": 3, "corner": [0, 0, 1]}'}
  small-random-2: {digest: 'c624002fdccdd6c5', seed: 239913, picks: n=~3 grid=noise/low/low/50/back}
  triple: {digest: '1c653d227df09106', seed: 484523, picks: n=~3 grid=noise/under/under}
  one-corner-2: {digest: '40f011e6c6c5c4e2', seed: 457512, generator: one_corner, arguments: '{"n": 3, "corner": [1, 1, 65536]}'}
  one-corner-3: {digest: 'a83d9c3e205d25f6', seed: 560635, generator: one_corner, arguments: '{"n": 3, "corner": [1, 0, 999999]}'}
  one-corner-4: {digest: 'eaf0add1e2d8c53a', seed: 566389, generator: one_corner, arguments: '{"n": 3, "corner": [0, 1, 1000000]}'}
  small-trail: {digest: '960013e6dc5731a5', seed: 15231, picks: n=~2 grid=trail/same/low/40/ends}
  small-all-max: {digest: '26dc3a51a5b43541', seed: 967944, picks: grid=noise/max/max n=~2}
  few-sources: {digest: '4c8f0fb56257e31a', seed: 426386, generator: few_sources, arguments: '{"top": 3, "sources": 4, "n": 4}'}
  small-random-3: {digest: '195d5dc4fb1b5b24', seed: 801508, picks: n=~4 grid=noise/tiny/tiny}
  small-blobs: {digest: '6b59b76c22713b54', seed: 814093, picks: n=~4 grid=blobs/min/modest/30}
  small-coil: {digest: '6e3f17b0d42eec5a', seed: 232771, picks: n=~3 grid=coil/zero/ends/70/core}
  small-walled-snake: {digest: 'd3ea1d75d5a7997b', seed: 572512, picks: n=~5 grid=walled-snake/tiny/zero/10/ends}
  small-all-same: {digest: '5e90052804c27081', seed: 960173, picks: grid=noise/same/same n=~3}
  small-random-4: {digest: '6d270dbe70d79806', seed: 252991, picks: n=~4 grid=noise/any/tiny/30/ends}
  few-sources-2: {digest: '9bb31cf89ac771d6', seed: 968535, generator: few_sources, arguments: '{"top": 3, "sources": 6, "n": 6}'}
  small-random-5: {digest: 'c1ddfcb7acb74d06', seed: 214375, picks: n=~6 grid=noise/under/tiny/20/corners}
  small-comb: {digest: 'c07021b95e0c7b34', seed: 606691, picks: n=~4 grid=comb/same/small/5/back}
  few-sources-3: {digest: 'b0e2131f9d9e3bb2', seed: 482535, generator: few_sources, arguments: '{"n": 6, "top": 1000000, "sources": 2}'}
  few-sources-4: {digest: '0e9537d674edcb97', seed: 276159, generator: few_sources, arguments: '{"sources": 6, "top": 3, "n": 8}'}
  medium-stripes: {digest: '6253d47d282aabeb', seed: 997175, picks: n=~6 grid=stripes/min/any/60/corners}
  medium-random: {digest: 'fa9c446bf58cf060', seed: 790666, picks: n=~8 grid=noise/one/any/10/back}
  few-sources-5: {digest: 'ad94de8167ee9a30', seed: 534716, generator: few_sources, arguments: '{"top": 1, "n": 10, "sources": 4}'}
  medium-random-2: {digest: '787aac913534ee7c', seed: 485894, picks: n=~8 grid=noise/same/hundred/85/core}
  medium-random-3: {digest: '8ee4787dec92ecb3', seed: 712228, picks: n=~12 grid=noise/zero/small/70/corners}
  medium-columns: {digest: 'f488567a22b5ab9a', seed: 31475, picks: n=~10 grid=columns/one/positive/40}
  medium-upright-wall: {digest: '566e605486470617', seed: 248378, picks: n=~14 grid=upright-wall/modest/min/20/back}
  medium-descent: {digest: '96db9f07211ec578', seed: 89902, picks: n=~10 grid=descent/few/few/50/near}
  medium-random-4: {digest: 'd086c202c46a0d9e', seed: 395163, picks: n=~21 grid=noise/small/small/50/ends}
  medium-single: {digest: '59078e12a55b29ac', seed: 440540, picks: n=~25 grid=single/tiny/one/15}
  medium-random-5: {digest: '1baf61a6662fb5de', seed: 93108, picks: n=~24 grid=noise/multiples/multiples/50/back}
  medium-random-6: {digest: 'eb06046dd682f0de', seed: 613914, picks: n=~21 grid=noise/max/modest/60/back}
  largest-answer: {digest: '6864bddbc9feb98c', seed: 553884, picks: n=~21 grid=noise/max/modest/5/back}
  medium-random-7: {digest: 'c9abc251a580f40c', seed: 58062, picks: n=~29 grid=noise/same/hundred/10/ends}
  all-zero-3: {digest: '4a82eaaaeb6d2236', seed: 33995, generator: all_zero, arguments: '{"n": 200}'}
  close-pair: {digest: 'a4232cd8df27c5f8', seed: 21859, generator: close_pair, arguments: '{"pair": [199, 1, 198, 0]}'}
  close-pair-2: {digest: 'ab9c519afdc3546c', seed: 324134, generator: close_pair, arguments: '{"pair": [99, 0, 99, 2]}'}
  scattered: {digest: 'f79242226f8539db', seed: 880266, generator: scattered, arguments: '{"sources": 4, "top": 2}'}
  scattered-2: {digest: 'a6b43badc56326aa', seed: 932464, generator: scattered, arguments: '{"sources": 60, "top": 2}'}
  close-pair-3: {digest: '9e68bcebc7da0016', seed: 852063, generator: close_pair, arguments: '{"pair": [0, 199, 1, 199]}'}
  scattered-3: {digest: 'c237d9ac7973377f', seed: 442078, generator: scattered, arguments: '{"sources": 2000, "top": 2}'}
  scattered-4: {digest: '587c763eb08bb383', seed: 631527, generator: scattered, arguments: '{"sources": 20000, "top": 2}'}
  max-small-values: {digest: '11b8d373052ca3e5', seed: 482052, picks: n=max grid=noise/small/small/50/ends}
  close-pair-4: {digest: 'e49c2a1a3f97d11d', seed: 137510, generator: close_pair, arguments: '{"pair": [0, 1, 1, 0]}'}
  one-corner-5: {digest: '9b58ddb50d465df8', seed: 845590, generator: one_corner, arguments: '{"n": 200, "corner": [0, 0, 1]}'}
  opposite-corners-3: {digest: 'ed4ba501f78b4b9a', seed: 836242, generator: opposite_corners, arguments: '{"n": 200, "second": 7}'}
  one-corner-6: {digest: '2a73594b56444a2b', seed: 586809, generator: one_corner, arguments: '{"n": 200, "corner": [1, 1, 65536]}'}
  one-corner-7: {digest: '79ea46ad1b8d56d2', seed: 209374, generator: one_corner, arguments: '{"n": 200, "corner": [1, 0, 999999]}'}
  one-corner-8: {digest: 'a9594de43ec9874f', seed: 811568, generator: one_corner, arguments: '{"n": 200, "corner": [0, 1, 1000000]}'}
  opposite-corners-4: {digest: '1927368eb46f2c39', seed: 318010, generator: opposite_corners, arguments: '{"n": 200, "second": 1000000}'}
  ring-of-ties: {digest: 'be606b7c0f98a570', seed: 776537, generator: ring_of_ties, arguments: '{"sources": 3}'}
  scattered-5: {digest: '25f75909942c0f5d', seed: 720081, generator: scattered, arguments: '{"sources": 4, "top": 1000000}'}
  countless-paths: {digest: '227553a764c9a2f7', seed: 87938, generator: countless_paths, arguments: '{"corner": [199, 199], "radius": 7}'}
  countless-paths-2: {digest: 'cb55c55d4046d2e8', seed: 271010, generator: countless_paths, arguments: '{"corner": [199, 199], "radius": 16}'}
  countless-paths-3: {digest: '3a0a0074b0668a4a', seed: 813208, generator: countless_paths, arguments: '{"corner": [0, 0], "radius": 16}'}
  countless-paths-4: {digest: 'd5e538cb050c30a8', seed: 290075, generator: countless_paths, arguments: '{"corner": [199, 0], "radius": 27}'}
  countless-paths-5: {digest: '9114f08963d26271', seed: 665287, generator: countless_paths, arguments: '{"corner": [0, 199], "radius": 27}'}
  countless-paths-6: {digest: 'a4ddc88d81f61986', seed: 850032, generator: countless_paths, arguments: '{"corner": [0, 0], "radius": 18}'}
  countless-paths-7: {digest: '570a55096f080484', seed: 794611, generator: countless_paths, arguments: '{"corner": [0, 199], "radius": 29}'}
  countless-paths-8: {digest: '434e58e520c4d16a', seed: 493127, generator: countless_paths, arguments: '{"corner": [199, 0], "radius": 41}'}
  scattered-6: {digest: 'eea375a0084af2b4', seed: 225899, generator: scattered, arguments: '{"sources": 60, "top": 1000000}'}
  ring-of-ties-2: {digest: '377d5137dfce3d68', seed: 562738, generator: ring_of_ties, arguments: '{"sources": 128}'}
  ring-of-ties-3: {digest: '97a82822a686f58c', seed: 718017, generator: ring_of_ties, arguments: '{"sources": 257}'}
  ring-of-ties-4: {digest: '87e6d5682ae7f251', seed: 934913, generator: ring_of_ties, arguments: '{"sources": 256}'}
  ring-of-ties-5: {digest: '3e3e8b5a694332d4', seed: 533544, generator: ring_of_ties, arguments: '{"sources": 396}'}
  max-sparse: {digest: 'a2de65566ddbeb41', seed: 835185, picks: n=max grid=noise/zero/any/2/ends}
  scattered-7: {digest: 'f53f21848eba6563', seed: 426615, generator: scattered, arguments: '{"sources": 2000, "top": 1000000}'}
  scattered-8: {digest: 'e516554474c53a0e', seed: 933722, generator: scattered, arguments: '{"sources": 20000, "top": 1000000}'}
  full-rows: {digest: 'a7b6eabc9269b679', seed: 855466, generator: full_rows, arguments: '{"rows": 100}'}
  max-snake: {digest: '958900880bc121e2', seed: 213796, picks: n=max grid=snake/min/max/50/ends}
  max-checkerboard: {digest: 'bbf6cab03b1b20ce', seed: 176691, picks: n=max grid=checkerboard/min/max/50/ends}
  max-ramp: {digest: 'f0363091444b0c9b', seed: 876795, picks: n=max grid=ramp/steps/steps/50/ends}
  max-rising-channel: {digest: 'f8734e8bc79e29fd', seed: 44697, picks: n=max grid=rising-channel/steps/steps/50/ends}
  max-falling-channel: {digest: '6eacf9f8746d4833', seed: 561014, picks: n=max grid=falling-channel/steps/steps/50/ends}
  full-rows-2: {digest: '6f4be426bcd0eb4b', seed: 382068, generator: full_rows, arguments: '{"rows": 199}'}
  max-random: {digest: '2df1db0e0f943428', seed: 825457, picks: n=max grid=noise/any/any/50/ends}
  max-high-values: {digest: '00f9818b0c741fe8', seed: 756096, picks: n=max grid=noise/upper/upper/50/ends}
  longest-output: {digest: '25f933bcd361a603', seed: 520475, generator: longest_output}
