# Copy to .gitlab-ci.yml, in a repository whose requirements.txt names gridjudge.
judge:
  image: python:3.12 # has gcc, g++ and git
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # --changed needs the commit that the branch started from
    JUDGE_CACHE: $CI_PROJECT_DIR/.judge-cache # GitLab caches only what is inside the project
    JUDGE_CACHE_SIZE: 1GiB
  cache:
    key: judge
    paths: [.judge-cache]
    when: always
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends default-jdk-headless # only for Java
    - pip install -r requirements.txt
  script:
    - BASE=$CI_MERGE_REQUEST_DIFF_BASE_SHA
    - judge check ${BASE:+--changed "$BASE"} --junit reports/junit.xml --html reports/html
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
