# Alerts to start from. Change the thresholds to suit your topologies, then: promtool test rules alerts-test.yml
groups:
  - name: gale
    rules:
      - alert: GaleUiDown
        expr: up{job="gale"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The UI at {{ $labels.instance }} cannot be scraped, so no other alert on Gale can fire.

      - alert: GaleNimbusDown
        expr: gale_nimbus_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No Nimbus leads. Topologies run on, but a lost machine would not be replaced.

      - alert: GaleTopologyBroken
        expr: gale_topology_status{status="BROKEN"} == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No Nimbus that is up has the jar of {{ $labels.topology }}.

      - alert: GaleWorkersMissing
        expr: gale_topology_workers < gale_topology_workers_wanted
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.topology }} has fewer workers than it wants. 'storm list' says why."

      # A worker that keeps crashing is up now and then, but never for long.
      - alert: GaleWorkerUnsteady
        expr: gale_worker_up == 0 or gale_worker_uptime_seconds < 120
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The worker of {{ $labels.topology }} at {{ $labels.host }}:{{ $labels.port }} is down or keeps restarting.

      - alert: GaleTuplesFailing
        expr: |
          sum without (epoch, stream) (rate(gale_spout_failed_tuples_total[5m]))
            > 0.01 * sum without (epoch, stream) (rate(gale_emitted_tuples_total[5m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of the tuples of {{ $labels.component }} in {{ $labels.topology }} fail or time out.

      - alert: GaleLatencyHigh
        expr: histogram_quantile(0.99, sum without (epoch) (rate(gale_spout_complete_latency_seconds_bucket[5m]))) > 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One in a hundred tuples of {{ $labels.component }} in {{ $labels.topology }} takes over 10 s.

      - alert: GaleComponentStuck
        expr: gale_component_stuck_calls > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A call of {{ $labels.component }} in {{ $labels.topology }} does not return. The UI shows its stack.

      - alert: GaleFallingBehind
        expr: max without (verdict, component) (gale_topology_bottleneck{verdict!~"KEEPING_UP|UNKNOWN|STUCK"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.topology }} is at its limit. 'storm top' names the cause and the remedy."
