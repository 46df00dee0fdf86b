<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-api</artifactId>
  <packaging>jar</packaging>
  <description>What users' beans compile against.</description>

  <dependencies>
    <dependency><groupId>jakarta.enterprise</groupId><artifactId>jakarta.enterprise.cdi-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.annotation</groupId><artifactId>jakarta.annotation-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.transaction</groupId><artifactId>jakarta.transaction-api</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- WildFly reads this jar's annotations for each deployment. Without an index it would read those of every
           module that this one depends on too, and take them for the deployment's own. -->
      <plugin>
        <groupId>io.smallrye</groupId>
        <artifactId>jandex-maven-plugin</artifactId>
        <version>3.5.3</version>
        <executions>
          <execution><goals><goal>jandex</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
