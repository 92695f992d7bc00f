apiVersion: v2
name: reprise
description: A fleet of Reprise servers on Agones
type: application
version: 0.2.0
appVersion: 0.2.0
