# promtool test rules alerts-test.yml
rule_files:
  - alerts.yml

tests:
  - name: a short loss of the UI or of Nimbus is let pass, and a long one is not
    interval: 1m
    input_series:
      - series: 'up{job="gale", instance="ui:8080"}'
        values: 1 0 1 0x5
      - series: 'gale_nimbus_up'
        values: 1 0 1 0x5
    alert_rule_test:
      - eval_time: 2m
        alertname: GaleUiDown
        exp_alerts: []
      - eval_time: 2m
        alertname: GaleNimbusDown
        exp_alerts: []
      - eval_time: 6m
        alertname: GaleUiDown
        exp_alerts:
          - exp_labels: {severity: critical, job: gale, instance: "ui:8080"}
            exp_annotations:
              summary: The UI at ui:8080 cannot be scraped, so no other alert on Gale can fire.
      - eval_time: 6m
        alertname: GaleNimbusDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Nimbus leads. Topologies run on, but a lost machine would not be replaced.

  - name: only topologies in trouble are named
    interval: 1m
    input_series:
      - series: 'gale_topology_status{topology="a", status="BROKEN"}'
        values: 1x20
      - series: 'gale_topology_status{topology="b", status="BROKEN"}'
        values: 0x20
      - series: 'gale_topology_workers{topology="a"}'
        values: 1x20
      - series: 'gale_topology_workers{topology="b"}'
        values: 2x20
      - series: 'gale_topology_workers_wanted{topology="a"}'
        values: 2x20
      - series: 'gale_topology_workers_wanted{topology="b"}'
        values: 2x20
      - series: 'gale_component_stuck_calls{topology="a", component="store"}'
        values: 1x20
      - series: 'gale_component_stuck_calls{topology="b", component="store"}'
        values: 0x20
    alert_rule_test:
      - eval_time: 6m
        alertname: GaleTopologyBroken
        exp_alerts:
          - exp_labels: {severity: critical, topology: a, status: BROKEN}
            exp_annotations:
              summary: No Nimbus that is up has the jar of a.
      - eval_time: 6m
        alertname: GaleWorkersMissing
        exp_alerts:
          - exp_labels: {severity: warning, topology: a}
            exp_annotations:
              summary: "a has fewer workers than it wants. 'storm list' says why."
      - eval_time: 6m
        alertname: GaleComponentStuck
        exp_alerts:
          - exp_labels: {severity: critical, topology: a, component: store}
            exp_annotations:
              summary: A call of store in a does not return. The UI shows its stack.

  - name: a worker that keeps restarting is reported, and one restart is not
    interval: 1m
    input_series:
      - series: 'gale_worker_up{topology="a", host="h", port="6700"}'
        values: 1 0 1 0 1 0 1
      - series: 'gale_worker_uptime_seconds{topology="a", host="h", port="6700"}'
        values: 20 stale 5 stale 30 stale 10
      - series: 'gale_worker_up{topology="a", host="h", port="6701"}'
        values: 0 1x5
      - series: 'gale_worker_uptime_seconds{topology="a", host="h", port="6701"}'
        values: _ 10+60x5
    alert_rule_test:
      - eval_time: 6m
        alertname: GaleWorkerUnsteady
        exp_alerts:
          - exp_labels: {severity: critical, topology: a, host: h, port: 6700}
            exp_annotations:
              summary: The worker of a at h:6700 is down or keeps restarting.

  - name: failures count by their share, and old ones do not count again in a new epoch
    interval: 1m
    input_series:
      - series: 'gale_emitted_tuples_total{topology="a", component="source", stream="default", epoch="1"}'
        values: 0+1000x20
      - series: 'gale_spout_failed_tuples_total{topology="a", component="source", stream="default", epoch="1"}'
        values: 0+50x20
      - series: 'gale_emitted_tuples_total{topology="b", component="source", stream="default", epoch="1"}'
        values: 90000+1000x5 stale
      - series: 'gale_spout_failed_tuples_total{topology="b", component="source", stream="default", epoch="1"}'
        values: 9000x5 stale
      - series: 'gale_emitted_tuples_total{topology="b", component="source", stream="default", epoch="2"}'
        values: _x6 50000+1000x14
      - series: 'gale_spout_failed_tuples_total{topology="b", component="source", stream="default", epoch="2"}'
        values: _x6 5000+1x14
    alert_rule_test:
      - eval_time: 10m
        alertname: GaleTuplesFailing
        exp_alerts:
          - exp_labels: {severity: warning, topology: a, component: source}
            exp_annotations:
              summary: Over 1% of the tuples of source in a fail or time out.

  - name: a slow tail is reported
    interval: 1m
    input_series:
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="a", component="source", epoch="1", le="8.589934592"}'
        values: 0+90x20
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="a", component="source", epoch="1", le="17.179869184"}'
        values: 0+100x20
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="a", component="source", epoch="1", le="+Inf"}'
        values: 0+100x20
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="b", component="source", epoch="1", le="8.589934592"}'
        values: 0+100x20
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="b", component="source", epoch="1", le="17.179869184"}'
        values: 0+100x20
      - series: 'gale_spout_complete_latency_seconds_bucket{topology="b", component="source", epoch="1", le="+Inf"}'
        values: 0+100x20
    alert_rule_test:
      - eval_time: 10m
        alertname: GaleLatencyHigh
        exp_alerts:
          - exp_labels: {severity: warning, topology: a, component: source}
            exp_annotations:
              summary: One in a hundred tuples of source in a takes over 10 s.

  - name: a bottleneck that moves is still one alert
    interval: 1m
    input_series:
      - series: 'gale_topology_bottleneck{topology="a", verdict="NEEDS_EXECUTORS", component="parse"}'
        values: 1x7 stale
      - series: 'gale_topology_bottleneck{topology="a", verdict="SKEWED", component="store"}'
        values: _x8 1x12
      - series: 'gale_topology_bottleneck{topology="b", verdict="KEEPING_UP", component=""}'
        values: 1x20
    alert_rule_test:
      - eval_time: 16m
        alertname: GaleFallingBehind
        exp_alerts:
          - exp_labels: {severity: warning, topology: a}
            exp_annotations:
              summary: "a is at its limit. 'storm top' names the cause and the remedy."
