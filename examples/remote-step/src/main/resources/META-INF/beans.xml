<?xml version="1.0" encoding="UTF-8"?>
<!-- A message-driven bean alone does not turn CDI on, and JMSContext would not be injected. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="annotated"/>
