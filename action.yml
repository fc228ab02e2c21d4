# docs/testing.md says how to use this. tests/install/ci.bats runs each `run` step.
name: shadervid test
description: Compare shaders with their reference pictures, and keep a gallery of the failures
inputs:
  path:
    description: A folder of shaders, or one shader
    default: .
  options:
    description: More options of `shadervid test`, split at white space, with no quoting
    default: ""
  artifact:
    description: The name under which the gallery is kept
    default: shadervid-results
runs:
  using: composite
  steps:
    - name: Build shadervid
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/tools/packages.sh" install build
        make -s -C "$GITHUB_ACTION_PATH" -j"$(nproc)" BUILD=build build/shadervid
        echo "$GITHUB_ACTION_PATH/build" >> "$GITHUB_PATH"
    - name: Test the shaders
      shell: bash
      # Through the environment, an input is never read as shell code.
      env:
        SHADERS: ${{ inputs.path }}
        OPTIONS: ${{ inputs.options }}
      run: |
        read -ra options <<< "${OPTIONS//$'\n'/ }"
        shadervid test --diagnostics github "${options[@]}" -- "$SHADERS"
    - name: Keep the gallery
      if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: shadervid-results
