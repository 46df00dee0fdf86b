<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-web</artifactId>
  <packaging>war</packaging>
  <description>The REST interface and the console.</description>

  <properties>
    <jte.version>3.2.5</jte.version>
    <errorprone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</errorprone.options>
  </properties>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-runtime</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>io.github.java-diff-utils</groupId><artifactId>java-diff-utils</artifactId><version>4.16</version></dependency>
    <!-- The editor's template names it by version. -->
    <dependency><groupId>org.webjars.npm</groupId><artifactId>ace-builds</artifactId><version>1.41.0</version></dependency>
    <dependency><groupId>jakarta.enterprise</groupId><artifactId>jakarta.enterprise.cdi-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.annotation</groupId><artifactId>jakarta.annotation-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ws.rs</groupId><artifactId>jakarta.ws.rs-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.servlet</groupId><artifactId>jakarta.servlet-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>io.undertow</groupId><artifactId>undertow-servlet</artifactId><version>2.3.22.Final</version><scope>provided</scope></dependency>
    <dependency><groupId>gg.jte</groupId><artifactId>jte-runtime</artifactId><version>${jte.version}</version></dependency>
    <!-- The templates name each WebJar by its version. -->
    <dependency><groupId>org.webjars.npm</groupId><artifactId>htmx.org</artifactId><version>2.0.10</version></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <!-- What an empty server offers: the examples that need no tables or beans. -->
      <resource>
        <directory>../examples</directory>
        <targetPath>examples</targetPath>
        <includes>
          <include>approval/approval.yaml</include>
          <include>patterns/structured-loop.yaml</include>
          <include>patterns/parallel.yaml</include>
          <include>patterns/deferred-choice.yaml</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <version>${jte.version}</version>
        <configuration>
          <sourceDirectory>${project.basedir}/src/main/jte</sourceDirectory>
          <contentType>Html</contentType>
        </configuration>
        <executions><execution><phase>generate-sources</phase><goals><goal>generate</goal></goals></execution></executions>
      </plugin>
      <!-- Without the check, a class that has been removed stays in the WAR of an earlier build. -->
      <plugin><artifactId>maven-war-plugin</artifactId><configuration><outdatedCheckPath>/</outdatedCheckPath></configuration></plugin>
    </plugins>
  </build>
</project>
