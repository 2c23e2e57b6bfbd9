# Scrapes the UI of a cluster on this machine: prometheus --config.file=examples/prometheus/prometheus.yml
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: gale
    static_configs:
      - targets: ["localhost:8080"]
