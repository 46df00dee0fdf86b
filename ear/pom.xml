<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-ear</artifactId>
  <packaging>ear</packaging>
  <description>The enterprise archive: the EJB jar, the WAR and their libraries.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId><artifactId>lockstep-runtime</artifactId><version>${project.version}</version>
      <!-- WildFly gives every deployment its own. -->
      <exclusions><exclusion><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-web</artifactId><version>${project.version}</version><type>war</type></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <finalName>lockstep</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-ear-plugin</artifactId>
        <version>3.3.0</version>
        <configuration>
          <version>10</version>
          <generateApplicationXml>false</generateApplicationXml>
          <defaultLibBundleDir>lib</defaultLibBundleDir>
          <outputFileNameMapping>@{artifactId}@-@{baseVersion}@@{dashClassifier?}@.@{extension}@</outputFileNameMapping>
          <archive><compress>false</compress></archive>
          <modules>
            <jarModule>
              <groupId>dev.lockstep</groupId><artifactId>lockstep-runtime</artifactId>
              <bundleDir>/</bundleDir><bundleFileName>lockstep-runtime.jar</bundleFileName>
            </jarModule>
            <webModule>
              <groupId>dev.lockstep</groupId><artifactId>lockstep-web</artifactId>
              <bundleFileName>lockstep-web.war</bundleFileName>
            </webModule>
          </modules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
