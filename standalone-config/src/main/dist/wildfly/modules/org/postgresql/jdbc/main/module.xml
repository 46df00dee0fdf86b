<?xml version="1.0" encoding="UTF-8"?>
<!-- Hibernate's module looks for PostgreSQL's types under this name. -->
<module xmlns="urn:jboss:module:1.9" name="org.postgresql.jdbc">
  <resources>
    <resource-root path="postgresql.jar"/>
    <resource-root path="lockstep-driver.jar"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
    <module name="org.jboss.ironjacamar.jdbcadapters"/>
  </dependencies>
</module>
