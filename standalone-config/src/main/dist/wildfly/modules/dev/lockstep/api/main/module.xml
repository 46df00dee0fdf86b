<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="dev.lockstep.api">
  <resources>
    <resource-root path="lockstep-api.jar"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
    <module name="jakarta.annotation.api"/>
    <module name="jakarta.ejb.api"/>
    <module name="jakarta.enterprise.api"/>
    <module name="jakarta.inject.api"/>
    <module name="jakarta.interceptor.api"/>
    <module name="jakarta.transaction.api"/>
    <!-- So that every archive can steer the binding of its records, with or without JAX-RS. -->
    <module name="com.fasterxml.jackson.core.jackson-annotations" export="true"/>
    <!-- The proxies that Weld makes for this module's types are defined here, and refer to Weld's own. -->
    <module name="org.jboss.weld.api"/>
    <module name="org.jboss.weld.core"/>
    <module name="org.jboss.weld.spi"/>
  </dependencies>
</module>
