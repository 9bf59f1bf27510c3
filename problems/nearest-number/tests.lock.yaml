# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
covers: [all_zero ff240f, close_pair be3dc1, countless_paths 3a6a7e, few_sources 542e5b, full_rows d134c7, longest_output 5826aa, one_corner d8610d, opposite_corners c6c7b2, ring_of_ties 3697ca, scattered faa4f9]
tests:
  all-zero: {digest: '5d90ef7fc0d040fd', seed: 973086, generator: all_zero, arguments: '{"n": 1}'}
  min-random: {digest: 'ffdb2b471864a2f3', seed: 160919, picks: n=min grid=noise/small/small}
  min-random-2: {digest: 'b02374693e467e28', seed: 939358, picks: n=~1 grid=noise/any/same/60/near}
  min-all-max: {digest: '2d71fd9250e00bd6', seed: 421279, picks: n=~1 grid=noise/max/max}
  all-zero-2: {digest: 'a5a9ddc641534c3d', seed: 36679, generator: all_zero, arguments: '{"n": 2}'}
  small-checkerboard: {digest: 'a5e1d9d37e21d28d', seed: 819381, picks: n=~2 grid=checkerboard/min/small/50/core}
  small-rooms: {digest: 'fec04087aa168f5b', seed: 15231, picks: n=~2 grid=rooms/same/low/40/ends}
  opposite-corners: {digest: '0994d20848886e11', seed: 235855, generator: opposite_corners, arguments: '{"n": 2, "second": 7}'}
  small-blobs: {digest: 'b40ea696d87e0f4f', seed: 99881, picks: n=~2 grid=blobs/zero/powers/95}
  small-random: {digest: '974a050fe3c90751', seed: 670585, picks: n=~2 grid=noise/any/min/95}
  pair: {digest: '949fb89fd6a3fed2', seed: 614239, picks: n=~2 grid=noise/zero/multiples/60}
  opposite-corners-2: {digest: '2ae4dbd97ee2c8d9', seed: 183387, generator: opposite_corners, arguments: '{"n": 2, "second": 1000000}'}
  small-columns: {digest: '5d384c851ddcd0a1', seed: 694259, picks: n=~2 grid=columns/min/positive/15/near}
  small-all-min: {digest: '47ece90951186414', seed: 827617, picks: grid=noise/min/min n=~3}
  one-corner: {digest: '9d90258802e20138', seed: 58688, generator: one_corner, arguments: '{"n": 3, "corner": [0, 0, 1]}'}
  triple: {digest: '1c653d227df09106', seed: 484523, picks: n=~3 grid=noise/under/under}
  small-hills: {digest: 'a7c78e67c8813bd3', seed: 725081, picks: n=~3 grid=hills/small/small/50/ends}
  one-corner-2: {digest: '40f011e6c6c5c4e2', seed: 457512, generator: one_corner, arguments: '{"n": 3, "corner": [1, 1, 65536]}'}
  one-corner-3: {digest: 'a83d9c3e205d25f6', seed: 560635, generator: one_corner, arguments: '{"n": 3, "corner": [1, 0, 999999]}'}
  one-corner-4: {digest: 'eaf0add1e2d8c53a', seed: 566389, generator: one_corner, arguments: '{"n": 3, "corner": [0, 1, 1000000]}'}
  small-wall: {digest: '41715466666626f2', seed: 191248, picks: n=~3 grid=wall/one/positive/40}
  small-all-max: {digest: '26dc3a51a5b43541', seed: 967944, picks: grid=noise/max/max n=~2}
  few-sources: {digest: '4c8f0fb56257e31a', seed: 426386, generator: few_sources, arguments: '{"top": 3, "sources": 4, "n": 4}'}
  small-random-2: {digest: '195d5dc4fb1b5b24', seed: 801508, picks: n=~4 grid=noise/tiny/tiny}
  small-trail: {digest: '5fc3085a461313e5', seed: 232771, picks: n=~3 grid=trail/zero/ends/70/core}
  small-last: {digest: 'fe35c31af81b54a4', seed: 915326, picks: n=~5 grid=last/small/min/40/near}
  small-maze: {digest: 'b2cef24b9bf701d3', seed: 572512, picks: n=~5 grid=maze/tiny/zero/10/ends}
  small-all-same: {digest: '5e90052804c27081', seed: 960173, picks: grid=noise/same/same n=~3}
  small-random-3: {digest: '6d270dbe70d79806', seed: 252991, picks: n=~4 grid=noise/any/tiny/30/ends}
  few-sources-2: {digest: '9bb31cf89ac771d6', seed: 968535, generator: few_sources, arguments: '{"top": 3, "sources": 6, "n": 6}'}
  small-random-4: {digest: 'c1ddfcb7acb74d06', seed: 214375, picks: n=~6 grid=noise/under/tiny/20/corners}
  few-sources-3: {digest: 'b0e2131f9d9e3bb2', seed: 482535, generator: few_sources, arguments: '{"n": 6, "top": 1000000, "sources": 2}'}
  small-corners: {digest: 'af24ded63d42739f', seed: 606691, picks: n=~4 grid=corners/same/small/5/back}
  few-sources-4: {digest: '0e9537d674edcb97', seed: 276159, generator: few_sources, arguments: '{"sources": 6, "top": 3, "n": 8}'}
  medium-stripes: {digest: '6253d47d282aabeb', seed: 997175, picks: n=~6 grid=stripes/min/any/60/corners}
  medium-random: {digest: 'fa9c446bf58cf060', seed: 790666, picks: n=~8 grid=noise/one/any/10/back}
  few-sources-5: {digest: 'ad94de8167ee9a30', seed: 534716, generator: few_sources, arguments: '{"top": 1, "n": 10, "sources": 4}'}
  medium-random-2: {digest: '787aac913534ee7c', seed: 485894, picks: n=~8 grid=noise/same/hundred/85/core}
  medium-random-3: {digest: '8ee4787dec92ecb3', seed: 712228, picks: n=~12 grid=noise/zero/small/70/corners}
  medium-random-4: {digest: 'd075e97c4cdfa682', seed: 255584, picks: n=~8 grid=noise/min/any/60/corners}
  medium-middle: {digest: '18a71a13054e6034', seed: 248378, picks: n=~14 grid=middle/modest/min/20/back}
  medium-bowl: {digest: 'a927822988924558', seed: 89902, picks: n=~10 grid=bowl/few/few/50/near}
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
  max-one-corner: {digest: '055a885e4ce569eb', seed: 44697, picks: n=max grid=first/zero/max/50/ends}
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
  max-descent: {digest: '9809585a98879c09', seed: 561014, picks: n=max grid=descent/steps/steps/50/ends}
  full-rows-2: {digest: '6f4be426bcd0eb4b', seed: 382068, generator: full_rows, arguments: '{"rows": 199}'}
  max-random: {digest: '2df1db0e0f943428', seed: 825457, picks: n=max grid=noise/any/any/50/ends}
  max-high-values: {digest: '00f9818b0c741fe8', seed: 756096, picks: n=max grid=noise/upper/upper/50/ends}
  longest-output: {digest: '25f933bcd361a603', seed: 520475, generator: longest_output}
