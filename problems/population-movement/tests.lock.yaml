# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
covers: [checkerboard b5e35d, huge_union_starts_a_relay 45e7f1, long_relay f81384, most_unions_in_a_day 0cf031, one_border_in_a_corner 3e5c6b, relay_through_every_country bc00c6, single_country 831565, slow_to_settle 00c3e3, small_populations 542e5b, two_thousand_days c54c43]
tests:
  single-country: {digest: 'cf2937cdf07a230e', seed: 775413, generator: single_country, arguments: '{"case": [1, 1, 0]}'}
  min-all-max: {digest: '3a2f93691552ccf3', seed: 984464, picks: n=~1 l=min r=min people=noise/max/max}
  min-random: {digest: 'a6700992aa7e641c', seed: 658684, picks: n=min people=noise/small/small l=low r=any}
  min-random-2: {digest: '3624b2d0b8e355f0', seed: 332738, picks: n=~1 l=any r=min people=noise/low/low}
  single-country-2: {digest: '2f3369f3ca98478a', seed: 731053, generator: single_country, arguments: '{"case": [1, 100, 100]}'}
  min-all-min: {digest: '8b62a8e601c92c10', seed: 751219, picks: n=~1 l=max r=max people=noise/min/min}
  single-country-3: {digest: '6a599e04ed899648', seed: 628097, generator: single_country, arguments: '{"case": [100, 100, 50]}'}
  min-all-max-2: {digest: '36630fc0e6053ee0', seed: 633623, picks: n=~1 l=max r=max people=noise/max/max}
  pair: {digest: '8606a0ef14dfe1af', seed: 740072, picks: n=~2 l=any r=max people=noise/hundred/hundred/50/core}
  l-min: {digest: 'f0787ad9c95572a7', seed: 237915, picks: 'l=min n=~3 r=~0:3 people=noise/under/under/50/corners'}
  r-min: {digest: '096f829def582d88', seed: 41007, picks: r=min n=~3 l=min people=noise/small/small/50/corners}
  small-populations: {digest: '3eed849a2b59f7b7', seed: 842815, generator: small_populations, arguments: '{"top": 5, "n": 3, "width": 5, "low": 1}'}
  small-populations-2: {digest: 'c3bbdba23d3598e0', seed: 490576, generator: small_populations, arguments: '{"top": 5, "n": 3, "low": 2, "width": 3}'}
  small-random: {digest: '8fd38b2738f857e4', seed: 882772, picks: n=~3 l=min r=any people=noise/one/small/30/corners}
  small-coil: {digest: '5303f379a1bcabeb', seed: 232771, picks: 'n=~3 l=~0:3 r=any people=coil/tied/zero/70/back'}
  smallest-answer: {digest: '7de18d01c8c46f54', seed: 239913, picks: n=~3 l=magnitude r=high people=noise/zero/positive/15/near}
  small-random-2: {digest: '2d83b289baed1441', seed: 860517, picks: n=~3 l=above-sum r=high people=noise/zero/upper/30}
  relay-through-every-country: {digest: '895d40e29f2db5d1', seed: 52366, generator: relay_through_every_country, arguments: '{"n": 3}'}
  small-random-3: {digest: '3bc6f3a82f00bfdd', seed: 252991, picks: n=~4 l=any r=min people=noise/zero/small/30}
  r-max: {digest: 'c7a02cda4a7de83c', seed: 380734, picks: r=max n=~4 l=magnitude people=noise/zero/size/40/corners}
  small-random-4: {digest: '2bcf370d03f3d2c1', seed: 801508, picks: n=~4 l=above-sum r=high people=noise/zero/upper/30}
  small-all-max: {digest: '68f8c9ecc35b2cd5', seed: 120073, picks: people=noise/max/max n=~3 l=magnitude r=any}
  small-populations-3: {digest: '6bf8c2b6e67d7015', seed: 442449, generator: small_populations, arguments: '{"low": 2, "n": 4, "width": 4, "top": 20}'}
  l-max: {digest: '8025f8bf68a0d291', seed: 803450, picks: l=max n=~4 r=low people=noise/modest/modest}
  relay-through-every-country-2: {digest: '0f7f9899ce840daf', seed: 548000, generator: relay_through_every_country, arguments: '{"n": 4}'}
  small-all-min: {digest: 'ad1ddcfb8f08c53f', seed: 953812, picks: people=noise/min/min n=~5 l=magnitude r=magnitude}
  small-random-5: {digest: '3dca2dbd0141b715', seed: 200653, picks: 'n=~5 l=~2:4 r=max people=noise/tiny/modest/15'}
  small-populations-4: {digest: '48459233a22c5e32', seed: 985812, generator: small_populations, arguments: '{"n": 5, "low": 4, "width": 6, "top": 16}'}
  small-blobs: {digest: 'b9e6d54f9ade318b', seed: 326727, picks: n=~7 l=kinds r=low people=blobs/zero/hundred/15}
  small-blobs-2: {digest: 'fc9e2e578e25d881', seed: 446966, picks: n=~7 l=kinds r=low people=blobs/zero/hundred/15}
  relay-through-every-country-3: {digest: '10db7caf43a3b716', seed: 153767, generator: relay_through_every_country, arguments: '{"n": 7}'}
  medium-random: {digest: '48f362a5efcab403', seed: 790510, picks: 'n=~7 l=~0:3 r=pair people=noise/hundred/hundred/50/core'}
  medium-stripes: {digest: 'c3334dee35e72139', seed: 151203, picks: n=~7 l=low r=any people=stripes/modest/max/60/near}
  small-populations-5: {digest: '1d84437b909ab28e', seed: 866395, generator: small_populations, arguments: '{"n": 9, "low": 1, "width": 6, "top": 5}'}
  medium-random-2: {digest: 'c17f65c1f20f0efc', seed: 255584, picks: n=~8 l=any r=low people=noise/steps/steps/50/core}
  medium-columns: {digest: '6211a248582cf870', seed: 31475, picks: n=~10 l=pair r=magnitude people=columns/zero/size/40/back}
  medium-descent: {digest: '278556b78516e35e', seed: 163330, picks: n=~10 l=low r=any people=descent/magnitudes/magnitudes}
  medium-blobs: {digest: 'd8e93476d809d85f', seed: 917444, picks: 'n=~10 l=~0:3 r=high people=blobs/size/min/40'}
  largest-answer: {digest: '9ae843a7e6fbddb4', seed: 917444, picks: 'n=~10 l=~0:3 r=high people=blobs/size/min/40', edits: [613413, 430255]}
  medium-random-3: {digest: 'd1e40ea9ebd406af', seed: 561014, picks: 'n=~11 l=~2:4 r=any people=noise/positive/positive/50/near'}
  medium-random-4: {digest: 'f810fe2340d0b83e', seed: 487664, picks: 'n=~11 l=~2:4 r=any people=noise/positive/positive/50/near'}
  medium-random-5: {digest: 'ca78667226f0f1d3', seed: 755316, picks: 'n=~11 l=~2:4 r=any people=noise/positive/positive/50/near'}
  relay-through-every-country-4: {digest: '554e70e94a49e352', seed: 341010, generator: relay_through_every_country, arguments: '{"n": 12}'}
  slow-to-settle: {digest: '96a4041fe54fdd15', seed: 458696, generator: slow_to_settle, arguments: '{"bounds": [10, 45], "n": 17}'}
  slow-to-settle-2: {digest: '438f3dd65d6a369a', seed: 593199, generator: slow_to_settle, arguments: '{"bounds": [5, 30], "n": 17}'}
  slow-to-settle-3: {digest: 'e7f8f2541400f845', seed: 838850, generator: slow_to_settle, arguments: '{"bounds": [1, 38], "n": 17}'}
  slow-to-settle-4: {digest: '87c860f2bf240330', seed: 953182, generator: slow_to_settle, arguments: '{"bounds": [1, 12], "n": 17}'}
  slow-to-settle-5: {digest: '0990fca628f1c575', seed: 570194, generator: slow_to_settle, arguments: '{"bounds": [2, 20], "n": 17}'}
  slow-to-settle-6: {digest: 'c93bd90148354074', seed: 865360, generator: slow_to_settle, arguments: '{"bounds": [1, 25], "n": 17}'}
  medium-random-6: {digest: '2bffdeeba78d75cd', seed: 395163, picks: n=~21 l=any r=magnitude people=noise/zero/size/30/ends}
  medium-single: {digest: 'e75a434dd74a380b', seed: 440540, picks: n=~25 l=above-sum r=magnitude people=single/powers/min/15}
  medium-random-7: {digest: '564bbd6f77949ea3', seed: 58062, picks: n=~29 l=low r=min people=noise/multiples/multiples/50/back}
  medium-random-8: {digest: '8e9379e66af07f5e', seed: 58062, picks: n=~29 l=low r=min people=noise/multiples/multiples/50/back, edits: [186547]}
  checkerboard: {digest: '5c379acde2ec193e', seed: 285374, generator: checkerboard, arguments: '{"case": [2, 100, 0, 1]}'}
  max-small-values: {digest: 'dd73e1e5e6b242eb', seed: 693695, picks: n=max people=noise/small/small/50/ends l=magnitude r=half}
  max-all-min: {digest: '4af2bddccd19e4cb', seed: 240053, picks: n=max people=flat/min/min/50/ends l=max r=max}
  max-one-corner: {digest: '02d724e4afc63053', seed: 435088, picks: n=max people=first/zero/max/50/ends l=max r=~2}
  max-sparse: {digest: '10455195d26ffcc6', seed: 245719, picks: n=max people=noise/zero/any/2/ends l=~2 r=any}
  most-unions-in-a-day: {digest: '754b05ac7df4d966', seed: 737238, generator: most_unions_in_a_day, arguments: '{"turn": 0}'}
  most-unions-in-a-day-2: {digest: '8c43baa61064e121', seed: 650749, generator: most_unions_in_a_day, arguments: '{"turn": 3}'}
  long-relay: {digest: '3b47e5aac1aa6fe8', seed: 310948, generator: long_relay, arguments: '{"days": 1001}'}
  long-relay-2: {digest: 'd684fb14f4d6774e', seed: 39168, generator: long_relay, arguments: '{"days": 256}'}
  slow-to-settle-7: {digest: '1b0bfb4744d87527', seed: 994488, generator: slow_to_settle, arguments: '{"bounds": [1, 12], "n": 50}'}
  two-thousand-days: {digest: '66bbbd7d68272e57', seed: 494226, generator: two_thousand_days, arguments: '{"turn": 7}'}
  slow-to-settle-8: {digest: 'ec86cfe042f527ba', seed: 499513, generator: slow_to_settle, arguments: '{"bounds": [1, 25], "n": 50}'}
  two-thousand-days-2: {digest: '6638120165d257b6', seed: 453153, generator: two_thousand_days, arguments: '{"turn": 0}'}
  slow-to-settle-9: {digest: 'a7b637a175cd7ed2', seed: 15173, generator: slow_to_settle, arguments: '{"bounds": [5, 30], "n": 50}'}
  max-rising-channel: {digest: 'e5b8a1a246deb6a9', seed: 400037, picks: n=max people=rising-channel/steps/steps/50/ends l=min r=pair}
  slow-to-settle-10: {digest: '88d546165b0221b7', seed: 600060, generator: slow_to_settle, arguments: '{"bounds": [10, 45], "n": 50}'}
  max-falling-channel: {digest: '1a4f12e4fb26abcf', seed: 535249, picks: n=max people=falling-channel/steps/steps/50/ends l=pair r=max}
  max-ramp: {digest: '9058b235c6285d47', seed: 673152, picks: n=max people=ramp/steps/steps/50/ends l=magnitude r=half}
  slow-to-settle-11: {digest: 'ddeb33c80241d16b', seed: 625371, generator: slow_to_settle, arguments: '{"bounds": [1, 38], "n": 50}'}
  slow-to-settle-12: {digest: '303fe3890ebeea9f', seed: 287592, generator: slow_to_settle, arguments: '{"bounds": [2, 20], "n": 50}'}
  huge-union-starts-a-relay: {digest: '16458e48f02e4113', seed: 418589, generator: huge_union_starts_a_relay, arguments: '{"rows": 6, "turn": 3}'}
  max-random: {digest: 'ccf2d6ad11e7dcf9', seed: 93, picks: n=max people=noise/any/any/50/ends l=half r=half}
  huge-union-starts-a-relay-2: {digest: 'b9886f1868f59404', seed: 184584, generator: huge_union_starts_a_relay, arguments: '{"rows": 6, "turn": 0}'}
  huge-union-starts-a-relay-3: {digest: 'db36f0881669ce7d', seed: 606902, generator: huge_union_starts_a_relay, arguments: '{"rows": 14, "turn": 3}'}
  max-snake: {digest: '04067ebfcadce1ee', seed: 105935, picks: n=max people=snake/min/max/50/ends l=part r=below-max}
  huge-union-starts-a-relay-4: {digest: 'e66a8ac188c20bbd', seed: 682509, generator: huge_union_starts_a_relay, arguments: '{"rows": 14, "turn": 0}'}
  huge-union-starts-a-relay-5: {digest: '65588f67e65227be', seed: 927136, generator: huge_union_starts_a_relay, arguments: '{"rows": 28, "turn": 3}'}
  huge-union-starts-a-relay-6: {digest: '8c18fd4dd3c7b83d', seed: 122570, generator: huge_union_starts_a_relay, arguments: '{"rows": 28, "turn": 0}'}
  huge-union-starts-a-relay-7: {digest: 'fc975e2ed57b8475', seed: 847068, generator: huge_union_starts_a_relay, arguments: '{"rows": 48, "turn": 3}'}
  huge-union-starts-a-relay-8: {digest: '687f80f48af3e268', seed: 442005, generator: huge_union_starts_a_relay, arguments: '{"rows": 48, "turn": 0}'}
  checkerboard-2: {digest: 'c798bb3274769979', seed: 120811, generator: checkerboard, arguments: '{"case": [1, 99, 0, 100]}'}
  max-checkerboard: {digest: '51a61986a79af36f', seed: 526004, picks: n=max people=checkerboard/min/max/50/back l=min r=pair}
  checkerboard-3: {digest: '83003a26f19d4dd9', seed: 244108, generator: checkerboard, arguments: '{"case": [100, 100, 0, 100]}'}
  one-border-in-a-corner: {digest: '769e910986ab5d22', seed: 767618, generator: one_border_in_a_corner, arguments: '{"corner": 0}'}
  one-border-in-a-corner-2: {digest: '1251bf98ccbfcaff', seed: 669492, generator: one_border_in_a_corner, arguments: '{"corner": 2}'}
  one-border-in-a-corner-3: {digest: '7f5944d927de1338', seed: 564054, generator: one_border_in_a_corner, arguments: '{"corner": 7}'}
  one-border-in-a-corner-4: {digest: '91077ad7e4029199', seed: 514925, generator: one_border_in_a_corner, arguments: '{"corner": 1}'}
  one-border-in-a-corner-5: {digest: '14c32c84596e35b6', seed: 557893, generator: one_border_in_a_corner, arguments: '{"corner": 3}'}
  max-high-values: {digest: '271fc4e54c1a27f8', seed: 114006, picks: n=max people=noise/upper/upper/50/back l=part r=below-max}
  checkerboard-4: {digest: '71fa767203784552', seed: 714937, generator: checkerboard, arguments: '{"case": [1, 100, 99, 100]}'}
  max-all-max: {digest: 'cfc27ca425a3e5ed', seed: 433464, picks: n=max people=flat/max/max/50/ends l=max r=max}
