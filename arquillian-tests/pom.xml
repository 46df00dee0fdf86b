<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-arquillian-tests</artifactId>
  <packaging>jar</packaging>
  <description>Tests that need the real server.</description>

  <properties>
    <lockstep.home>${project.basedir}/../standalone-config/target/lockstep</lockstep.home>
    <arquillian.jakarta.version>10.0.0.Final</arquillian.jakarta.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.jboss.arquillian</groupId><artifactId>arquillian-bom</artifactId><version>1.10.2.Final</version><type>pom</type><scope>import</scope></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-launcher</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-example-orders</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-example-remote-step</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.jboss.arquillian.junit5</groupId><artifactId>arquillian-junit5-container</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.jboss.arquillian.protocol</groupId><artifactId>arquillian-protocol-servlet-jakarta</artifactId><version>${arquillian.jakarta.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.jboss.arquillian.testenricher</groupId><artifactId>arquillian-testenricher-cdi-jakarta</artifactId><version>${arquillian.jakarta.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.jboss.arquillian.testenricher</groupId><artifactId>arquillian-testenricher-initialcontext</artifactId><scope>test</scope></dependency>
    <dependency><groupId>com.microsoft.playwright</groupId><artifactId>playwright</artifactId><version>1.64.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><version>4.3.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.activemq</groupId><artifactId>artemis-jakarta-client</artifactId><version>${artemis.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.activemq</groupId><artifactId>artemis-server</artifactId><version>${artemis.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.apache.qpid</groupId><artifactId>qpid-jms-client</artifactId><version>2.9.0</version><scope>test</scope></dependency>
    <!-- The Artemis client needs it, and WildFly's BOM excludes it. -->
    <dependency><groupId>commons-logging</groupId><artifactId>commons-logging</artifactId><version>1.3.5</version><scope>test</scope></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version><scope>test</scope></dependency>

    <!-- What the tests' beans compile against. -->
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.jboss</groupId><artifactId>jboss-transaction-spi</artifactId><version>8.0.0.Final</version><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>org.jboss.narayana.arjunacore</groupId><artifactId>arjuna</artifactId><version>7.3.3.Final</version><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>jakarta.annotation</groupId><artifactId>jakarta.annotation-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.enterprise</groupId><artifactId>jakarta.enterprise.cdi-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.enterprise.concurrent</groupId><artifactId>jakarta.enterprise.concurrent-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.jms</groupId><artifactId>jakarta.jms-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.persistence</groupId><artifactId>jakarta.persistence-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.transaction</groupId><artifactId>jakarta.transaction-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>jakarta.ws.rs</groupId><artifactId>jakarta.ws.rs-api</artifactId><scope>test</scope></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-annotations</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.jboss.logging</groupId><artifactId>jboss-logging</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.eclipse.microprofile.config</groupId><artifactId>microprofile-config-api</artifactId><version>3.1</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-jar-plugin</artifactId><configuration><skipIfEmpty>true</skipIfEmpty></configuration></plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8</argLine>
          <!-- The JDK passes accents to a child process only under a locale that has them. -->
          <environmentVariables><LC_ALL>C.UTF-8</LC_ALL></environmentVariables>
          <systemPropertyVariables>
            <lockstep.home>${lockstep.home}</lockstep.home>
            <lockstep.servers>${project.build.directory}/servers</lockstep.servers>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
