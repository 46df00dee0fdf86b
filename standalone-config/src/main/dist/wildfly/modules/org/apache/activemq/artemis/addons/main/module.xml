<?xml version="1.0" encoding="UTF-8"?>
<!-- Artemis's module looks for plugins under this name. -->
<module xmlns="urn:jboss:module:1.9" name="org.apache.activemq.artemis.addons">
  <resources>
    <resource-root path="lockstep-broker.jar"/>
  </resources>
  <dependencies>
    <module name="org.apache.activemq.artemis"/>
    <module name="org.apache.activemq.artemis.client"/>
    <module name="org.apache.activemq.artemis.commons"/>
  </dependencies>
</module>
