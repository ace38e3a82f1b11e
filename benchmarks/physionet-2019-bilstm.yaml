# The BiLSTM on the same hours, features and test patients. It needs the deep extra, and is quick on a GPU.
extends: physionet-2019.yaml
models:
  - name: bilstm
    feature_sets: WINDOWS
    grid:
      trials: 16
      steps: [3, 24]
      hidden: [32, 128]
      epochs: [1, 2]
      batch_size: 512
      learning_rate: [0.001, 0.004]
      dropout: [0.1, 0.6]
protocol:
  downsample: none
