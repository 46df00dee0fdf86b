<?xml version="1.0" encoding="UTF-8"?>
<application xmlns="https://jakarta.ee/xml/ns/jakartaee" version="10">
  <application-name>lockstep</application-name>
  <module><ejb>lockstep-runtime.jar</ejb></module>
  <module><web><web-uri>lockstep-web.war</web-uri><context-root>/</context-root></web></module>
  <library-directory>lib</library-directory>

  <!-- Never used. This name is bound once the broker runs, so no bean starts before the broker or outlives it. -->
  <resource-ref>
    <res-ref-name>java:app/env/broker</res-ref-name>
    <res-type>jakarta.jms.ConnectionFactory</res-type>
    <lookup-name>java:/jms/BrokerStarted</lookup-name>
  </resource-ref>
</application>
