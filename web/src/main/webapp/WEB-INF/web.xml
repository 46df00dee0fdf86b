<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <context-param>
    <param-name>resteasy.role.based.security</param-name>
    <param-value>true</param-value>
  </context-param>

  <!-- Everything needs a login; Doorway answers the health check before that. Each resource names its roles. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>everything</web-resource-name>
      <url-pattern>/*</url-pattern>
    </web-resource-collection>
    <auth-constraint><role-name>**</role-name></auth-constraint>
  </security-constraint>

  <!-- The console's styles and scripts hold no data, and the page that asks for a login needs them. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>assets</web-resource-name>
      <url-pattern>/assets/*</url-pattern>
      <url-pattern>/webjars/*</url-pattern>
    </web-resource-collection>
  </security-constraint>

  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>Lockstep</realm-name>
  </login-config>

  <error-page><location>/problem</location></error-page>
</web-app>
