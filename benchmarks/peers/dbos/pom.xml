<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-benchmark-peers</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-benchmark-dbos</artifactId>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-benchmark-peer</artifactId></dependency>
    <dependency><groupId>dev.dbos</groupId><artifactId>transact</artifactId><version>1.1.0-m6</version></dependency>
    <!-- Its Jackson needs newer annotations than those that WildFly's BOM picks. -->
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-annotations</artifactId><version>2.22</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-dependency-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
