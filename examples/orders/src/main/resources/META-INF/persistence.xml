<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- With no datasource named, this is the server's default: Lockstep's own database, schema public. -->
  <persistence-unit name="orders">
    <properties>
      <!-- Enough for an example. An application would use its own migrations. -->
      <property name="jakarta.persistence.schema-generation.database.action" value="create"/>
      <property name="jakarta.persistence.schema-generation.create-source" value="script"/>
      <property name="jakarta.persistence.schema-generation.create-script-source" value="META-INF/tables.sql"/>
    </properties>
  </persistence-unit>
</persistence>
