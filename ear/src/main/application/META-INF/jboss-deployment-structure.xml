<?xml version="1.0" encoding="UTF-8"?>
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <ear-exclusions-cascaded-to-subdeployments>true</ear-exclusions-cascaded-to-subdeployments>
  <deployment>
    <!-- The server's modules would win over the versions in lib/. -->
    <exclusions>
      <module name="org.jboss.resteasy.resteasy-jackson2-provider"/>
      <module name="com.fasterxml.jackson.core.jackson-core"/>
      <module name="com.fasterxml.jackson.core.jackson-databind"/>
      <module name="com.fasterxml.jackson.datatype.jackson-datatype-jdk8"/>
      <module name="com.fasterxml.jackson.datatype.jackson-datatype-jsr310"/>
      <module name="com.fasterxml.jackson.jakarta.jackson-jakarta-json-provider"/>
    </exclusions>
    <dependencies>
      <!-- Users' records carry the server's annotations, which a copy of our own would not recognise. -->
      <module name="com.fasterxml.jackson.core.jackson-annotations" export="true"/>
      <module name="org.postgresql.jdbc" export="true"/>
      <module name="org.apache.activemq.artemis.client" export="true"/>
      <module name="org.apache.activemq.artemis.commons" export="true"/>
      <module name="org.jboss.jts" export="true"/>
      <module name="org.wildfly.transaction.client" export="true"/>
      <module name="org.hibernate" export="true"/>
      <module name="org.jboss.jboss-transaction-spi" export="true"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
