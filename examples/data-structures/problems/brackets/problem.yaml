format: 1
name: Brackets
limits: {time: 1s}
unit_tests:
  public: [BracketsTest.java]
  hidden: [MoreBracketsTest.java]
