# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.
format: 1
tests:
  min-all-min: {digest: 'c14064a44b0ff694', seed: 590294, picks: calls=min new=min call_sequence=noise/min/min methods=noise/min/min methods_name=noise/min/min x=noise/min/min}
  min-all-max: {digest: 'b2727fcde8aa3445', seed: 310143, picks: calls=~1 new=min call_sequence=noise/max/max methods=noise/max/max methods_name=noise/max/max x=noise/max/max}
  min-all-max-2: {digest: '4a4a669cb01fb2c0', seed: 176691, picks: calls=~1 new=max call_sequence=noise/max/max methods=noise/max/max methods_name=noise/max/max x=noise/max/max}
  min-all-zero: {digest: '43154901ce82f901', seed: 129611, picks: calls=~1 new=~0 call_sequence=noise/zero/zero methods=noise/zero/zero methods_name=noise/zero/zero x=noise/zero/zero}
  small-random: {digest: 'a34681a68f23e0ec', seed: 84511, picks: calls=~2 new=half-sum call_sequence=noise/any/any/50/near methods=noise/s0/any/70 methods_name=noise/s0/s0/95/ends/any/1 x=noise/negative/negative/50/back}
  min-random: {digest: '88ccdc40c9a7fedc', seed: 755316, picks: calls=~1 new=min call_sequence=fill-and-ask/any/any/30/ends methods=noise methods_name=noise/s0/s0/10 x=periodic/modest/modest}
  rare-path: {digest: 'ed5ca84582642759', seed: 0, text: "new\n2\nsize\nenqueue 0\n"}
  pair: {digest: '61ad1be15aacf640', seed: 680961, picks: calls=~2 new=high call_sequence=growing/any/any/95/back methods=noise/any/any/60 methods_name=noise x=single/under/same/20/near}
  rare-path-2: {digest: 'cebbb86f2d9c4db7', seed: 0, text: "new\n2\nenqueue -1\nsize\n"}
  rare-path-3: {digest: '4cbf40c523aecd19', seed: 567791, picks: calls=~2 new=min call_sequence=noise/any/any/5 methods=noise/s0/s1/5 methods_name=noise/s0/s0/5 x=noise/tiny/tiny}
  small-waves: {digest: '39c74dc406176025', seed: 191374, picks: calls=~2 new=high call_sequence=waves/any/any/85 methods=noise methods_name=noise/s0/s0/40/back x=noise/hundred/hundred/50/corners}
  small-random-2: {digest: '19056c6f09c24c46', seed: 791533, picks: 'calls=~3 new=~2:4 call_sequence=noise/any/any/20 methods=noise/s2/s1/85/core/s0/3 methods_name=noise x=noise'}
  small-refill: {digest: '3e03c6a819663d9c', seed: 893409, picks: 'calls=~2 new=~0:3 call_sequence=refill/any/any/70 methods=noise methods_name=noise x=noise'}
  pair-2: {digest: 'ab96300766f289e3', seed: 615109, picks: calls=~2 new=low call_sequence=growing/any/any/15/ends methods=noise methods_name=noise/s0/s0/85/any/any/1 x=noise/any/one/50/corners}
  small-random-3: {digest: '8d2d95af562ffefc', seed: 173862, picks: calls=~3 new=magnitude call_sequence=noise/any/any/20/corners methods=noise/s1/any/40/near methods_name=noise x=noise}
  triple: {digest: '2e77535ab4583b26', seed: 8571, picks: calls=~3 new=any call_sequence=fill-and-ask methods=noise methods_name=noise x=noise}
  small-all-max: {digest: 'ce54b7763ce469fb', seed: 831745, picks: call_sequence=noise/max/max methods=noise/max/max methods_name=noise/max/max x=noise/max/max calls=~4 new=low}
  new-min: {digest: '54074addbf78307c', seed: 533521, picks: new=min calls=~5 call_sequence=noise/any/any/40 methods=noise/s0/s1/70/near/s2/3 methods_name=noise x=noise/tied/tied}
  small-all-zero: {digest: '414f2338d28203ae', seed: 736270, picks: call_sequence=noise/zero/zero methods=noise/zero/zero methods_name=noise/zero/zero x=noise/zero/zero calls=~5 new=magnitude}
  inner-zero: {digest: '2635d121c43a1328', seed: 0, text: "new\n5\nenqueue 40\nsize\ndequeue\nsize\nsize\n"}
  small-random-4: {digest: '9920a4e2c2a5eaf3', seed: 225332, picks: calls=~5 new=max call_sequence=noise methods=halves/s1/s3/20/near/any/2 methods_name=noise/s0/s0/15/core x=noise/negative/negative/50/corners}
  small-waves-2: {digest: '3b37082e8d8af80f', seed: 49677, picks: calls=~4 new=max call_sequence=waves/any/any/15/ends methods=noise/s0/any/95 methods_name=nearly-sorted/s0/s0/5/ends x=noise}
  small-growing: {digest: '8b85985b30b09cc1', seed: 22686, picks: calls=~7 new=magnitude call_sequence=growing/any/any/15 methods=periodic/s0/s1/95/corners/any/2 methods_name=noise/s0/s0/20 x=noise/small/small}
  small-steady: {digest: '7d2596a20b558ff2', seed: 608588, picks: calls=~6 new=min call_sequence=steady/any/any/95 methods=noise methods_name=noise/s0/s0/60/back/any/2 x=runs/one/hundred/15/back}
  small-all-min: {digest: 'deedb4f66a668c12', seed: 427754, picks: call_sequence=noise/min/min methods=noise/min/min methods_name=noise/min/min x=noise/min/min calls=~7 new=low}
  small-random-5: {digest: '0579712a0c46b915', seed: 737095, picks: calls=~8 new=any call_sequence=noise/any/any/30/near methods=noise methods_name=noise x=noise}
  small-random-6: {digest: 'cc3e4b2a9a9b3604', seed: 15231, picks: calls=~10 new=any call_sequence=noise/any/any/85/ends methods=noise methods_name=noise/s0/s0/30/core x=organ-pipe/under/under/50/ends}
  small-random-7: {digest: 'a1688777688984c6', seed: 425886, picks: calls=~11 new=magnitude call_sequence=noise/any/any/60/near methods=organ-pipe/s0/s1/40/any/any/6 methods_name=noise x=noise/powers/powers/50/core}
  rare-path-4: {digest: 'd3acc913e12e58d7', seed: 337976, picks: calls=~8 new=low call_sequence=refill/any/any/50/near methods=reversed/s1/s2/5/ends/any/2 methods_name=runs/s0/s0/40 x=noise}
  small-random-8: {digest: '8299359ac34bcce0', seed: 56813, picks: calls=~10 new=low call_sequence=noise/any/any/20/core methods=noise methods_name=sorted/s0/s0/15/near x=noise/max/size/60/near}
  rare-path-5: {digest: 'd8aa02930f89ffce', seed: 816397, picks: calls=~9 new=any call_sequence=waves/any/any/15 methods=alternating/s0/s3/85/any/any/4 methods_name=nearly-sorted/s0/s0/60 x=corners/zero/modest/70}
  small-all-same: {digest: '47498473045ee150', seed: 178143, picks: call_sequence=noise/same/same methods=noise/same/same methods_name=noise/same/same x=noise/same/same calls=~11 new=low}
  small-fill-and-drain: {digest: 'd489d82a3bb569f8', seed: 487664, picks: calls=~9 new=high call_sequence=fill-and-drain/any/any/20/back methods=halves/s0/s1/10/any/any/10 methods_name=noise x=runs/zero/negative/95}
  rare-path-6: {digest: '2c41a8ef977f9d7c', seed: 0, text: "new\n10\nenqueue -1\ndequeue\nenqueue -2\ndequeue\nenqueue -1\ndequeue\ndequeue\nenqueue -7\nsize\npeek\n"}
  small-random-9: {digest: '169fafc1313d6140', seed: 10035, picks: calls=~13 new=element call_sequence=noise/any/any/40/near methods=noise methods_name=noise x=noise/under/under/50/corners}
  small-all-negative: {digest: 'f9da97d1046b8343', seed: 299700, picks: call_sequence=noise/negative/negative methods=noise/negative/negative methods_name=noise/negative/negative x=noise/negative/negative calls=~14 new=any}
  small-random-10: {digest: '054693a3ee0de633', seed: 395163, picks: calls=~16 new=low call_sequence=noise/any/any/10/corners methods=noise/s0/any/5 methods_name=noise/s0/s0/30/ends x=noise/under/under}
  small-random-11: {digest: '89ca6cf8646a1b7e', seed: 615884, picks: calls=~19 new=magnitude call_sequence=noise/any/any/95/corners methods=noise methods_name=noise/s0/s0/15/corners x=noise/modest/modest}
  rare-path-7: {digest: 'ecda8f54312e4e77', seed: 0, text: "new\n14\nenqueue -2\nenqueue -1\ndequeue\nenqueue -1\nenqueue -1\ndequeue\nenqueue -1\nenqueue -1\nenqueue 79\nsize\nsize\nenqueue -23\npeek\nsize\n"}
  small-growing-2: {digest: '0795da3670d1af40', seed: 248378, picks: calls=~14 new=magnitude call_sequence=growing/any/any/10 methods=noise/any/any/40 methods_name=noise/s0/s0/15/ends x=noise}
  small-random-12: {digest: 'caf89c22c7d199a8', seed: 637985, picks: calls=~19 new=magnitude call_sequence=noise/any/any/95/corners methods=noise/s0/s1/50/ends/any/2 methods_name=noise/s0/s0/60/near x=noise}
  rare-path-8: {digest: '4cac1fd1485a2d82', seed: 912274, picks: calls=~24 new=max call_sequence=noise/any/any/85/ends methods=noise/s0/s1/30/near methods_name=halves/s0/s0/30/near/any/2 x=organ-pipe/modest/modest}
  rare-path-9: {digest: '9adf4d08b7e41feb', seed: 326727, picks: calls=~20 new=magnitude call_sequence=fill-and-ask/any/any/30/back methods=noise methods_name=sawtooth/s0/s0 x=sorted/under/under/50/back}
  rare-path-10: {digest: 'a61171ade8892f90', seed: 808106, picks: calls=~20 new=any call_sequence=few-methods/any/any/85/core methods=noise methods_name=noise/s0/s0/85/back x=noise/modest/modest}
  medium-random: {digest: 'd4400acab42e9206', seed: 3655, picks: calls=~23 new=any call_sequence=noise/any/any/40/corners methods=corners/s0/s1/10/core methods_name=noise/s0/s0/70 x=noise}
  rare-path-11: {digest: '1c26e465665df241', seed: 833368, picks: 'calls=~23 new=~2:4 call_sequence=few-methods/any/any/10/back methods=noise methods_name=noise x=noise/multiples/multiples'}
  medium-random-2: {digest: '8091d716b159f069', seed: 333975, picks: calls=~27 new=any call_sequence=noise/any/any/30/near methods=noise/s3/any/60 methods_name=noise x=noise/small/small/50/corners}
  rare-path-12: {digest: 'ae47774bd58a464e', seed: 252991, picks: 'calls=~28 new=~0:3 call_sequence=noise/any/any/95/ends methods=noise methods_name=noise/s0/s0/60/back x=noise'}
  medium-refill: {digest: '0c9687f0869a1107', seed: 801508, picks: calls=~39 new=any call_sequence=refill/any/any/5/back methods=noise/s0/s1/70/near methods_name=noise x=noise}
  rare-path-13: {digest: 'c776998af836b64b', seed: 546268, picks: calls=~27 new=any call_sequence=noise/any/any/15 methods=noise/s0/any/5/corners methods_name=noise/s0/s0/15/any/any/2 x=noise}
  rare-path-14: {digest: 'dc25bf1e1a925c0c', seed: 151203, picks: calls=~29 new=low call_sequence=fill-and-ask/any/any/30 methods=noise/s0/s1/20/any/any/6 methods_name=noise/s0/s0/5 x=noise/tiny/tiny}
  rare-path-15: {digest: '1f13ef5c05e30227', seed: 0, text: "new\n29\nenqueue 0\nenqueue -1\nenqueue 1\nenqueue 1\nenqueue 1\nenqueue 1\nenqueue 1\nenqueue 0\npeek\nenqueue -8\nenqueue 1\nenqueue 1\nenqueue 0\nenqueue 1\nenqueue 1\npeek\npeek\nsize\npeek\npeek\nsize\npeek\nsize\nsize\npeek\nsize\nsize\npeek\nsize\n"}
  rare-path-16: {digest: '3a070b036928d15a', seed: 426169, picks: calls=~24 new=any call_sequence=steady/any/any/20 methods=runs/s3/s2/70/core/s0/2 methods_name=noise x=noise/powers/powers/50/back}
  rare-path-17: {digest: '80868312bb225fa8', seed: 404372, picks: calls=~27 new=any call_sequence=few-methods/any/any/60 methods=noise methods_name=noise/s0/s0/85/core/any/1 x=noise/small/small/50/corners}
  rare-path-18: {digest: '129d22425568150e', seed: 698989, picks: calls=~31 new=gap call_sequence=each-method/any/any/70/core methods=noise methods_name=noise/s0/s0/10/ends x=reversed/tiny/tiny}
  rare-path-19: {digest: 'ee4b46ed86cdd851', seed: 0, text: "new\n27\ndequeue\nenqueue -1\nenqueue -3\nenqueue -3\nenqueue -3\nenqueue 3\nenqueue -3\ndequeue\ndequeue\npeek\nenqueue -2\ndequeue\ndequeue\ndequeue\ndequeue\nenqueue -3\nsize\nenqueue -1\nenqueue 3\ndequeue\nsize\nenqueue 3\nenqueue 2\ndequeue\nenqueue 2\nsize\nsize\n"}
  new-max: {digest: '2811a4601f23e51d', seed: 450160, picks: new=max calls=~27 call_sequence=fill-and-drain/any/any/30/back methods=noise/s3/s2/40/any/s0/1 methods_name=noise x=noise}
  medium-random-3: {digest: '3525e2d85ced02cd', seed: 670585, picks: calls=~32 new=high call_sequence=noise/any/any/15 methods=noise/s0/s1/20 methods_name=hills/s0/s0/85/back/any/1 x=noise/low/low}
  medium-each-method: {digest: '59ca3a7c8aff25bf', seed: 814093, picks: calls=~31 new=gap call_sequence=each-method/any/any/70/core methods=noise/s0/any/85/back methods_name=noise/s0/s0/40/any/any/1 x=noise}
  rare-path-20: {digest: 'bf7cb8b28a67249d', seed: 108047, picks: calls=~31 new=min call_sequence=each-method/any/any/15/near methods=noise/s0/any/85/corners methods_name=noise/s0/s0/40/back x=noise/modest/modest/50/back}
  medium-random-4: {digest: '52a980c04fb605f7', seed: 706252, picks: calls=~59 new=max call_sequence=noise/any/any/85 methods=noise methods_name=runs/s0/s0/95/back x=valley/positive/positive}
  medium-random-5: {digest: '11ca15081385277e', seed: 922692, picks: calls=~59 new=magnitude call_sequence=noise/any/any/40/back methods=runs/s0/s1/5/any/s2/2 methods_name=noise x=noise/under/under/50/ends}
  rare-path-21: {digest: '97ce49c5b20381e2', seed: 0, text: "new\n59\npeek\nenqueue 1\nsize\nenqueue 1\nsize\nsize\nsize\nsize\npeek\npeek\nsize\ndequeue\npeek\nenqueue 1\npeek\ndequeue\nenqueue 1\nsize\nsize\nenqueue 1\ndequeue\npeek\npeek\nenqueue 0\nsize\ndequeue\nenqueue 1\nsize\nsize\ndequeue\nsize\nsize\nenqueue 1\ndequeue\nsize\nenqueue 1\nenqueue 1\nenqueue 4\npeek\ndequeue\nenqueue 1\npeek\nenqueue 6\npeek\nsize\ndequeue\npeek\nsize\ndequeue\nsize\nsize\npeek\ndequeue\ndequeue\nsize\nsize\nsize\npeek\nsize\n"}
  rare-path-22: {digest: '655c0c81bcb229b4', seed: 0, text: "new\n59\npeek\nenqueue 1\nsize\npeek\nenqueue 1\nsize\nenqueue 1\nsize\nsize\nsize\nsize\npeek\npeek\nsize\ndequeue\npeek\nenqueue 1\npeek\ndequeue\nenqueue 1\nsize\nsize\nenqueue 1\ndequeue\npeek\npeek\nenqueue 0\nsize\ndequeue\nenqueue 1\nsize\nsize\ndequeue\nsize\nsize\nenqueue 1\ndequeue\nsize\nenqueue 1\nenqueue 1\nenqueue 4\npeek\ndequeue\nenqueue 1\npeek\nenqueue 6\npeek\nsize\ndequeue\nsize\nsize\npeek\ndequeue\ndequeue\nsize\nsize\nsize\npeek\nsize\n"}
  rare-path-23: {digest: '74f9c9740b75e1a3', seed: 191248, picks: calls=~59 new=magnitude call_sequence=noise/any/any/95/back methods=runs/s0/s1/5/any/s2/2 methods_name=noise x=noise/under/one/50/ends}
  medium-random-6: {digest: '37a745d67fc03b91', seed: 397833, picks: calls=~60 new=low call_sequence=noise/any/any/70 methods=valley/s3/s0/30/corners/s1/3 methods_name=noise/s0/s0/70/corners x=zigzag/multiples/multiples/50/ends}
  medium-each-method-2: {digest: '705e01f8dfa90eac', seed: 184795, picks: calls=~53 new=low call_sequence=each-method/any/any/30 methods=noise/s0/s1/20/any/any/6 methods_name=noise/s0/s0/5 x=palindrome/modest/modest}
  medium-fill-and-ask: {digest: 'c95a0c7fe27927c2', seed: 860517, picks: calls=~68 new=low call_sequence=fill-and-ask/any/any/15 methods=noise methods_name=noise x=noise/modest/modest}
  medium-random-7: {digest: 'd665fea0fca03a7d', seed: 972402, picks: calls=~67 new=any call_sequence=noise/any/any/5/ends methods=noise methods_name=noise x=noise}
  medium-random-8: {digest: 'a386b7cdb3fc73ab', seed: 649848, picks: 'calls=~89 new=~2:4 call_sequence=noise/any/any/70/ends methods=noise methods_name=zigzag/s0/s0/30/corners/any/2 x=noise/min/modest/50/core'}
  medium-few-methods: {digest: '72900deec3fcb474', seed: 967218, picks: calls=~158 new=part call_sequence=few-methods/any/any/60 methods=zigzag/s0/s1/50/back/s3/2 methods_name=noise/s0/s0/20/ends x=noise}
  medium-fill-and-ask-2: {digest: 'fb4ba1649e083daa', seed: 261690, picks: calls=~119 new=high call_sequence=fill-and-ask/any/any/5/back methods=sawtooth/s3/s1/50/near/s0/2 methods_name=noise x=noise}
  medium-fill-and-drain: {digest: '899818e3a5bc8fbb', seed: 613914, picks: calls=~127 new=magnitude call_sequence=fill-and-drain/any/any/95/corners methods=rotated/s0/s1/15/ends/s2/3 methods_name=hills/s0/s0/60/core x=noise}
  largest-answer: {digest: 'dd2cd7ecc1d8abed', seed: 409667, picks: calls=~127 new=magnitude call_sequence=fill-and-drain/any/any/95/corners methods=rotated/s0/s1/15/ends/s2/3 methods_name=hills/s0/s0/60/core x=noise}
  medium-random-9: {digest: '2248fc6d87120837', seed: 440540, picks: calls=~157 new=magnitude call_sequence=noise/any/any/5 methods=noise/s2/s3/20/ends/any/10 methods_name=rotated/s0/s0/10/any/any/2 x=noise}
  medium-random-10: {digest: 'c0b2ea665e4e9787', seed: 255584, picks: calls=~158 new=any call_sequence=noise/any/any/70 methods=noise/s0/s1/50/back methods_name=noise x=palindrome/small/small}
  medium-few-methods-2: {digest: '927c6c0a2745a66b', seed: 485894, picks: calls=~158 new=part call_sequence=few-methods/any/any/60 methods=zigzag/s0/s1/50/back/s3/2 methods_name=noise/s0/s0/20/ends x=noise}
  medium-random-11: {digest: 'a2d2445f7daab998', seed: 523908, picks: calls=~179 new=low call_sequence=noise/any/any/10/core methods=nearly-sorted/s1/s3/15/core/s2/1 methods_name=noise/s0/s0/60 x=noise/hundred/hundred/50/corners}
  smallest-answer: {digest: '81e271eaabb6ff53', seed: 757168, picks: calls=~221 new=smallest call_sequence=noise/any/any/30 methods=noise/s1 methods_name=noise x=organ-pipe/modest/min}
  medium-steady: {digest: '9fad9ad2919e9b90', seed: 977212, picks: calls=~222 new=any call_sequence=steady/any/any/40 methods=noise methods_name=noise/s0/s0/30/ends x=noise/small/tiny/70}
  max-noise: {digest: '13c88e2f3b893097', seed: 220905, picks: calls=max call_sequence=noise/any/any/0/ends x=flat/max/max/50/ends methods=noise methods_name=noise new=pair}
  max-fill-and-ask: {digest: '81b9c607cad409bb', seed: 505365, picks: calls=max call_sequence=fill-and-ask/any/any/0/ends x=flat/one/one/50/ends methods=noise methods_name=noise new=max}
  max-few-methods: {digest: 'eaed2291b1163c94', seed: 889049, picks: calls=max call_sequence=few-methods/any/any/0/ends x=flat/zero/zero/50/ends methods=noise methods_name=noise new=max}
  max-fill-and-ask-2: {digest: 'd0e586bc6b81dc0f', seed: 788422, picks: calls=max call_sequence=fill-and-ask/any/any/0/ends x=sorted/any/any/50/ends methods=noise methods_name=noise new=max}
  max-fill-and-drain: {digest: 'a7cd4352a4b5528f', seed: 241322, picks: calls=max call_sequence=fill-and-drain/any/any/50/ends x=flat/zero/zero/50/ends methods=noise methods_name=noise new=half}
  max-growing: {digest: '5f034b219316427a', seed: 134349, picks: calls=max call_sequence=growing/any/any/0/ends x=noise/small/small/50/ends methods=noise methods_name=noise new=max}
  max-growing-2: {digest: 'db3431d3ce965eab', seed: 58071, picks: calls=max call_sequence=growing/any/any/20/ends x=organ-pipe/any/any/50/ends methods=noise methods_name=noise new=half}
  max-refill: {digest: 'ff05c470fa8b76e6', seed: 732070, picks: calls=max call_sequence=refill/any/any/50/ends x=flat/max/max/50/ends methods=noise methods_name=noise new=min}
  max-each-method: {digest: 'df1b493aaa03701d', seed: 955615, picks: calls=max call_sequence=each-method/any/any/20/ends x=flat/one/one/50/ends methods=noise methods_name=noise new=any}
  max-refill-2: {digest: 'a876ef0114315efc', seed: 867858, picks: calls=max call_sequence=refill/any/any/20/ends x=flat/max/max/50/ends methods=noise methods_name=noise new=max}
  max-waves: {digest: 'ea5c3e9da4a08804', seed: 724864, picks: calls=max call_sequence=waves/any/any/20/ends x=noise/small/small/50/ends methods=noise methods_name=noise new=half}
  max-waves-2: {digest: 'f5ebf75c5877d63b', seed: 636433, picks: calls=max call_sequence=waves/any/any/50/ends x=organ-pipe/any/any/50/ends methods=noise methods_name=noise new=max}
  max-fill-and-drain-2: {digest: '8226209e15c053d0', seed: 473381, picks: calls=max call_sequence=fill-and-drain/any/any/5/ends x=noise/any/any/50/ends methods=noise methods_name=noise new=max}
  max-fill-and-drain-3: {digest: '2950898b767601b9', seed: 415742, picks: calls=max call_sequence=fill-and-drain/any/any/0/ends x=reversed/any/any/50/ends methods=noise methods_name=noise new=max}
  max-steady: {digest: 'b4dd77264ba1d744', seed: 566099, picks: calls=max call_sequence=steady/any/any/0/ends x=flat/min/min/50/ends methods=noise methods_name=noise new=max}
