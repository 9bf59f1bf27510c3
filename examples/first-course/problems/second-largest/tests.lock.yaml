# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
tests:
  small-random: {digest: 'a1317a73b7ee0979', seed: 819381, picks: 'len(a)=~2 a=noise/small/small'}
  min-all-zero: {digest: '0f856f1965ad550d', seed: 552702, picks: 'len(a)=~1 a=noise/zero/zero'}
  min-random: {digest: '0913973332edbc6f', seed: 875324, picks: 'len(a)=min a=noise/small/small'}
  pair: {digest: 'a2851d23075187f1', seed: 208776, picks: 'len(a)=~2 a=noise/one/under/30'}
  min-all-max: {digest: '9a53346681e4c2bb', seed: 401307, picks: 'len(a)=~1 a=noise/max/max'}
  small-palindrome: {digest: 'dadfd074b589ac00', seed: 922692, picks: 'len(a)=~2 a=palindrome/few/few'}
  small-periodic: {digest: '3e085ccdaa3c7379', seed: 15231, picks: 'len(a)=~2 a=periodic/hundred/same/85/core'}
  small-random-2: {digest: '0ec7393a13a3f1ea', seed: 816397, picks: 'len(a)=~2 a=noise/modest/modest'}
  small-random-3: {digest: '43de103fe94eca4d', seed: 737095, picks: 'len(a)=~2 a=noise/hundred/hundred'}
  pair-2: {digest: '3d2b3cda0e1069be', seed: 266913, picks: 'len(a)=~2 a=noise/hundred/hundred'}
  min-all-min: {digest: '1cd68ef860796cc9', seed: 561014, picks: 'len(a)=~1 a=noise/min/min'}
  min-random-2: {digest: '9ecb244f1ce66a1f', seed: 876795, picks: 'len(a)=~1 a=noise/tiny/negative/85'}
  small-random-4: {digest: '915156377612891d', seed: 191374, picks: 'len(a)=~3 a=noise/one/negative/40/corners'}
  min-all-max-2: {digest: 'a0920f2ea401f2ac', seed: 518157, picks: 'len(a)=~1 a=noise/max/max'}
  small-random-5: {digest: '3cb4fd83f9bc64f1', seed: 733328, picks: 'len(a)=~3 a=noise/modest/modest'}
  min-all-min-2: {digest: '5d18f1220d7b1e2c', seed: 39610, picks: 'len(a)=min a=noise/min/min'}
  rare-path: {digest: 'ce9ac77fa914853f', seed: 425886, picks: 'len(a)=~5 a=noise/small/small'}
  small-random-6: {digest: '1ebc4b6789a00544', seed: 915326, picks: 'len(a)=~5 a=noise/max/positive/30/ends'}
  triple: {digest: '1dad97e184df099a', seed: 37714, picks: 'len(a)=~3 a=noise/same/hundred/30/near'}
  rare-path-2: {digest: '1828fffbc76bcf1c', seed: 0, text: "0 1 1 1 0 0\n"}
  rare-path-3: {digest: '299a9925e83967f8', seed: 0, text: "0 2 0 1 0 1\n"}
  rare-path-4: {digest: '56f09e20c17f9754', seed: 576071, picks: 'len(a)=~6 a=corners/zero/steps/85/ends'}
  a-above-step: {digest: '25e2705d018cb7e0', seed: 0, text: "5 -5 -2 0 5\n"}
  small-random-7: {digest: '457b9faa6e65e298', seed: 58062, picks: 'len(a)=~5 a=noise/zero/positive/85/near'}
  rare-path-5: {digest: '4432b47877631800', seed: 0, text: "-18 3 3 -3 4\n"}
  small-all-zero: {digest: '29738df80a72ec7d', seed: 976462, picks: 'a=noise/zero/zero len(a)=~6'}
  small-doubled: {digest: 'f88e2a7dee598369', seed: 790510, picks: 'len(a)=~5 a=doubled/hundred/hundred/50/core'}
  a-below-step: {digest: '0d2eddfe055ec969', seed: 0, text: "5 -5 -2 -1 5\n"}
  rare-path-6: {digest: '96a14e773da56f1d', seed: 424791, picks: 'len(a)=~6 a=alternating/tiny/tiny'}
  prime: {digest: '37934e9042029184', seed: 0, text: "19 19 13 7 19\n"}
  rare-path-7: {digest: 'f4b54501c5d74bdb', seed: 0, text: "20 -1 2 0 1 3\n"}
  small-random-8: {digest: '033dc3eb2a5ba0e7', seed: 649848, picks: 'len(a)=~7 a=noise/under/under'}
  small-random-9: {digest: '79c243d60521e033', seed: 694259, picks: 'len(a)=~5 a=noise/max/any/85/corners'}
  small-corners: {digest: 'ed7c0c5d077ce571', seed: 261690, picks: 'len(a)=~5 a=corners/max/small/5/back'}
  small-random-10: {digest: '14440891c84ba811', seed: 670585, picks: 'len(a)=~7 a=noise/small/zero/70'}
  rare-path-8: {digest: 'bf595fd905a977be', seed: 567791, picks: 'len(a)=~6 a=alternating/tiny/tiny'}
  rare-path-9: {digest: '26ecc7f3e97cf703', seed: 0, text: "1 1 -1 0 -1 -1\n"}
  small-random-11: {digest: '94fd2497c02f443f', seed: 31475, picks: 'len(a)=~5 a=noise/positive/positive/50/near'}
  small-random-12: {digest: 'f928a94da08e4d85', seed: 708649, picks: 'len(a)=~6 a=noise/positive/positive/50/near'}
  small-random-13: {digest: '204363d8105e8e5d', seed: 781339, picks: 'len(a)=~5 a=noise/high/high/50/back'}
  small-random-14: {digest: '43ade6172e05471c', seed: 82999, picks: 'len(a)=~6 a=noise/same/upper/40/near'}
  small-random-15: {digest: '4c8800e60849bdd4', seed: 519267, picks: 'len(a)=~5 a=noise/min/modest/95'}
  small-single: {digest: '3732c517302ac02e', seed: 186547, picks: 'len(a)=~7 a=single/zero/modest/30/core'}
  small-halves: {digest: '19fef0d98df3c8c9', seed: 948558, picks: 'len(a)=~8 a=halves/zero/tied/60/corners'}
  rare-path-10: {digest: 'b0f21ccbddd62f04', seed: 478211, picks: 'len(a)=~7 a=single/tiny/modest/95/core'}
  rare-path-11: {digest: 'c8868e2c363a6df5', seed: 359526, picks: 'len(a)=~8 a=noise/under/under'}
  small-reversed: {digest: '6be0dace361ce473', seed: 113378, picks: 'len(a)=~6 a=reversed/one/low/40/core'}
  rare-path-12: {digest: '61b517ff2f8f11c1', seed: 333975, picks: 'len(a)=~6 a=noise/small/small'}
  rare-path-13: {digest: '2bd50f58f3fc04e6', seed: 0, text: "-1 -1 -7 -1 -7 0\n"}
  rare-path-14: {digest: '765feedaf9cb0138', seed: 795402, picks: 'len(a)=~7 a=noise/size/size'}
  rare-path-15: {digest: 'fec6f3a13098cd1f', seed: 0, text: "2 2 -2 -2 3 -3 4\n"}
  smallest-answer: {digest: 'aa179158c1a0b7cf', seed: 619175, picks: 'len(a)=~5 a=noise/ends/ends/50/core'}
  power-of-ten: {digest: '4e7614a1da444897', seed: 0, text: "-10 10 -10 -10 10\n"}
  small-all-negative: {digest: 'f76a4c4f1bed03e9', seed: 811071, picks: 'a=noise/negative/negative len(a)=~5'}
  largest-answer: {digest: 'a369ce5a9b176b01', seed: 122513, picks: 'len(a)=~6 a=noise/high/high'}
  small-all-min: {digest: '1f6988aa4daa3507', seed: 885185, picks: 'a=noise/min/min len(a)=~5'}
  rare-path-16: {digest: 'e4975f3bda0a6f2f', seed: 255584, picks: 'len(a)=~8 a=noise/tiny/tiny'}
  max-all-zero: {digest: 'cad762c757b43f8b', seed: 336336, picks: 'len(a)=max a=flat/zero/zero/50/ends'}
  small-alternating: {digest: '3743ae2785ae3f4d', seed: 191248, picks: 'len(a)=~8 a=alternating/zero/upper/5/core'}
  max-all-ones: {digest: '912165bfa8360ad8', seed: 645935, picks: 'len(a)=max a=flat/one/one/50/ends'}
  small-random-16: {digest: '48e2d4457410b23d', seed: 922164, picks: 'len(a)=~7 a=noise'}
  rare-path-17: {digest: '193fba9786acfc83', seed: 248378, picks: 'len(a)=~7 a=runs/tiny/high/85/core'}
  small-random-17: {digest: '1f40ed14109468ad', seed: 77499, picks: 'len(a)=~8 a=noise/hundred/max/10/back'}
  small-rotated: {digest: '6312fb13b61b6fe9', seed: 173862, picks: 'len(a)=~6 a=rotated/negative/negative'}
  small-random-18: {digest: 'aab7fb399fdd2f8a', seed: 790666, picks: 'len(a)=~7 a=noise/max/steps/5/ends'}
  small-organ-pipe: {digest: '2bfeef9903d61894', seed: 10035, picks: 'len(a)=~8 a=organ-pipe/multiples/zero/5/back'}
  small-random-19: {digest: '9cbddb406acff0a7', seed: 252991, picks: 'len(a)=~6 a=noise/hundred/same/30/near'}
  small-all-same: {digest: '80e423ee9b5a583f', seed: 83934, picks: 'a=noise/same/same len(a)=~6'}
  max-consecutive: {digest: '34af5a39ace68cca', seed: 705876, picks: 'len(a)=max a=sorted/steps/steps/50/ends'}
  max-small-values: {digest: '3e1e323a9ea674a5', seed: 280099, picks: 'len(a)=max a=noise/small/small/50/ends'}
  max-distinct: {digest: '297f425a394f8267', seed: 889455, picks: 'len(a)=max a=noise/steps/steps/50/ends'}
  max-descending: {digest: '01abc445be195c0a', seed: 647347, picks: 'len(a)=max a=reversed/steps/steps/50/ends'}
  a-below-step-2: {digest: 'bb56ba6a8c90399d', seed: 0, text: "1 -1 -20 -20 1 -20 -20 0\n"}
  a-above-step-2: {digest: '697cf4de7093121e', seed: 0, text: "1 -1 -20 -20 2 -20 -20 0\n"}
  small-all-max: {digest: '1c751bab472c2066', seed: 202429, picks: 'a=noise/max/max len(a)=~8'}
  max-valley: {digest: '5500d059bf1f0745', seed: 864711, picks: 'len(a)=max a=valley/any/any/50/ends'}
  small-runs: {digest: 'c4d99677541a8419', seed: 833368, picks: 'len(a)=~8 a=runs/zero/negative/95'}
  a-below-step-3: {digest: 'bfd6497c670fb748', seed: 184795, picks: 'len(a)=~8 a=runs/min/steps/15'}
  a-above-step-3: {digest: '52a48fd437bed471', seed: 0, text: "1 -1 -20 -20 -20 -20 -20 1\n"}
  max-sorted: {digest: 'de03a80278911c6a', seed: 484322, picks: 'len(a)=max a=sorted/any/any/50/ends'}
  max-magnitudes: {digest: 'c8f1c64acd4f4beb', seed: 895937, picks: 'len(a)=max a=noise/magnitudes/magnitudes/50/ends'}
  max-random: {digest: '1228a4171c057185', seed: 675121, picks: 'len(a)=max a=noise/any/any/50/ends'}
  max-high-values: {digest: '312a25c3e8a333a9', seed: 532528, picks: 'len(a)=max a=noise/upper/upper/50/ends'}
  max-all-max: {digest: 'd41577da71a51770', seed: 329312, picks: 'len(a)=max a=flat/max/max/50/ends'}
  max-all-max-2: {digest: '176e0e084c34840b', seed: 294413, picks: 'len(a)=max a=flat/max/max/50/ends'}
  max-reversed: {digest: '928e894080e9b47f', seed: 27298, picks: 'len(a)=max a=reversed/any/any/50/ends'}
  max-all-max-3: {digest: 'b986909cede162c1', seed: 101069, picks: 'len(a)=max a=flat/max/max/50/ends'}
  max-last-differs: {digest: 'a7fa822bbc0e3d7d', seed: 825513, picks: 'len(a)=max a=last/max/min/50/ends'}
  max-organ-pipe: {digest: '0f2b44bd67d49b61', seed: 588884, picks: 'len(a)=max a=organ-pipe/any/any/50/ends'}
  max-random-2: {digest: '7d8c170b87324f04', seed: 852944, picks: 'len(a)=max a=noise/any/any/50/ends'}
  max-alternating: {digest: '59a692134f290fce', seed: 412301, picks: 'len(a)=max a=alternating/min/max/50/ends'}
  max-negative: {digest: '4c340ac04a93ec5f', seed: 196017, picks: 'len(a)=max a=noise/negative/negative/50/ends'}
  max-halves: {digest: '28ae696b19c7af3d', seed: 908419, picks: 'len(a)=max a=halves/max/min/50/ends'}
  max-few-values: {digest: 'ff60986f822ca67d', seed: 384075, picks: 'len(a)=max a=noise/few/few/50/ends'}
  max-all-min: {digest: 'b6c964c14d833006', seed: 33156, picks: 'len(a)=max a=flat/min/min/50/ends'}
