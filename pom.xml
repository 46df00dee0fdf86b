<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.lockstep</groupId>
  <artifactId>lockstep</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Lockstep</name>
  <description>A durable, transactional workflow engine for Jakarta EE.</description>

  <modules>
    <module>ejb/api</module>
    <module>ejb/core</module>
    <module>ejb/testkit</module>
    <module>ejb/runtime</module>
    <module>web</module>
    <module>ear</module>
    <module>standalone-config</module>
    <module>examples</module>
    <module>arquillian-tests</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <!-- Test classes share servers, so a failure can be repeated only if every machine runs them in one order. -->
    <surefire.runOrder>alphabetical</surefire.runOrder>
    <failsafe.runOrder>alphabetical</failsafe.runOrder>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <wildfly.version>39.0.1.Final</wildfly.version>
    <postgresql.version>42.7.15</postgresql.version>
    <postgres.version>18.4.0</postgres.version>
    <postgres.platform>linux-amd64</postgres.platform>
    <flyway.version>13.13.0</flyway.version>
    <artemis.version>2.44.0</artemis.version>
    <errorprone.options>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>5.14.1</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>org.wildfly.bom</groupId><artifactId>wildfly-ee</artifactId><version>39.0.0.Final</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-testkit</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><version>${postgresql.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version><scope>provided</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>
        <plugin><artifactId>maven-failsafe-plugin</artifactId><version>3.2.5</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-war-plugin</artifactId><version>3.4.0</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.13.0</version>
          <configuration>
            <parameters>true</parameters>
            <!-- Without these classes every build would find the package notes stale, and compile all again. -->
            <compilerArgs><arg>-Xpkginfo:always</arg></compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat><version>2.103.0</version></palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- On unless -Dquick is given, as ./run does. -->
    <profile>
      <id>checks</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <failOnWarning>true</failOnWarning>
              <annotationProcessorPaths>
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.lockstep -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity -XepOpt:NullAway:ExcludedFieldAnnotations=jakarta.inject.Inject,jakarta.annotation.Resource,jakarta.ejb.EJB,jakarta.persistence.PersistenceContext,jakarta.persistence.PersistenceUnit,jakarta.ws.rs.core.Context,picocli.CommandLine</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution><phase>validate</phase><goals><goal>check</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>linux-arm</id>
      <activation><os><name>linux</name><arch>aarch64</arch></os></activation>
      <properties><postgres.platform>linux-arm64v8</postgres.platform></properties>
    </profile>
    <profile>
      <id>mac-intel</id>
      <activation><os><family>mac</family><arch>x86_64</arch></os></activation>
      <properties><postgres.platform>darwin-amd64</postgres.platform></properties>
    </profile>
    <profile>
      <id>mac-arm</id>
      <activation><os><family>mac</family><arch>aarch64</arch></os></activation>
      <properties><postgres.platform>darwin-arm64v8</postgres.platform></properties>
    </profile>
  </profiles>
</project>
