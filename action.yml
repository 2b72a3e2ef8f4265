name: Aftershock
description: Says what a pull request breaks, which tests must run, and who should review.
branding:
  icon: activity
  color: orange

inputs:
  path:
    description: The folder of the checkout.
    default: .
  base:
    description: What the change is compared with. By default the pull request's base, or the commit before a push.
  head:
    description: Where the change ends. By default the pull request's head, or the checked-out commit.
  budget:
    description: Most files to list.
    default: '8'
  fail-on:
    description: Fail at this risk or above (low, elevated or high). By default, never.
  comment:
    description: Whether to keep a comment on the pull request.
    default: 'true'
  token:
    description: Writes the comment, for which it needs the permission pull-requests write, and fetches commits that the checkout lacks.
    default: ${{ github.token }}

outputs:
  risk:
    description: low, elevated or high.
    value: ${{ steps.answer.outputs.risk }}
  tests:
    description: The test files to run, one a line, likeliest to fail first. Empty if there are none.
    value: ${{ steps.answer.outputs.tests }}
  tests-json:
    description: The same as a JSON array.
    value: ${{ steps.answer.outputs.tests-json }}
  commands:
    description: A JSON array with a ready command for each runner and folder (runner, folder, argv, and run, the same as a shell line), as for a job matrix.
    value: ${{ steps.answer.outputs.commands }}
  run-all:
    description: true if no safe selection exists, and tests has them all.
    value: ${{ steps.answer.outputs.run-all }}
  base:
    description: The ref that the change was compared with, for `aftershock tests --base`. Empty after a force push to the default branch.
    value: ${{ steps.answer.outputs.base }}
  answer-file:
    description: The path of a JSON file with the whole answer.
    value: ${{ steps.answer.outputs.answer-file }}

runs:
  using: composite
  steps:
    # This brings a Node of its own, so the job's is left as it is.
    - name: Install Aftershock
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -d dist || npm ci --include=dev --no-audit --no-fund --loglevel=error
    - name: Cache the index and the recording
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/aftershock
        key: aftershock-${{ runner.os }}-${{ github.job }}-${{ inputs.path }}-${{ github.sha }}
        restore-keys: aftershock-${{ runner.os }}-${{ github.job }}-${{ inputs.path }}-
    - name: Judge the change
      id: answer
      shell: bash
      env:
        AFTERSHOCK_HOME: ${{ runner.temp }}/aftershock
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/node_modules/node/bin/node" "$GITHUB_ACTION_PATH/action/main.ts"'
