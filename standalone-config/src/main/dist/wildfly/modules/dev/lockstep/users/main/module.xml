<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="dev.lockstep.users">
  <resources>
    <resource-root path="lockstep-users.jar"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
    <module name="org.postgresql.jdbc"/>
    <module name="org.wildfly.security.elytron"/>
  </dependencies>
</module>
