<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-examples</artifactId>
  <packaging>pom</packaging>
  <description>Workflows to read and run. A module builds an archive that is deployed beside Lockstep.</description>

  <modules>
    <module>orders</module>
    <module>tests</module>
    <module>remote-step</module>
  </modules>
</project>
