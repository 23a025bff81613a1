apiVersion: v2
name: tieout
description: Tieout's agents and HTTP gateway, on a NATS JetStream cluster that you run.
version: 0.2.0
appVersion: 0.2.0
