apiVersion: v2
name: tieout
description: Tieout's agents and HTTP gateway, on a NATS JetStream cluster that you run.
version: 0.1.0
appVersion: 0.1.0
