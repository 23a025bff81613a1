scrape_configs:
  - job_name: tieout
    scrape_interval: 15s
    honor_labels: true
    static_configs:
      - targets: ["collector:8889"]
