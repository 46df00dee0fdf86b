<?xml version="1.0" encoding="UTF-8"?>
<!-- Assembles target/lockstep. Each slow step is skipped while what it made is newer than what it was made from. -->
<project name="distribution">
  <property name="home" location="${project.build.directory}/lockstep"/>
  <property name="wildfly" location="${home}/wildfly"/>
  <property name="work" location="${project.build.directory}/distribution"/>
  <property name="built" location="${project.build.directory}/${project.artifactId}-${project.version}"/>
  <property name="wildfly.zip" location="${org.wildfly:wildfly-dist:zip}"/>
  <loadresource property="postgres.jar">
    <propertyresource name="io.zonky.test.postgres:embedded-postgres-binaries-${postgres.platform}:jar"/>
  </loadresource>
  <basename property="postgres.name" file="${postgres.jar}"/>

  <available property="postgres.done" file="${home}/postgres/.${postgres.name}"/>
  <available property="wildfly.done" file="${wildfly}/.${wildfly.version}"/>
  <uptodate property="configuration.done" targetfile="${wildfly}/standalone/configuration/lockstep.xml">
    <srcfiles dir="${basedir}/src/main/cli"/>
  </uptodate>

  <target name="postgres" unless="postgres.done">
    <delete dir="${home}/postgres"/>
    <unzip src="${postgres.jar}" dest="${work}"><patternset includes="*.txz"/><mergemapper to="postgres.txz"/></unzip>
    <java classname="dev.lockstep.distribution.Untar" classpathref="maven.compile.classpath" fork="true" failonerror="true"
          jvm="${java.home}/bin/java">
      <arg file="${work}/postgres.txz"/>
      <arg file="${home}/postgres"/>
    </java>
    <touch file="${home}/postgres/.${postgres.name}"/>
  </target>

  <target name="wildfly" unless="wildfly.done">
    <delete dir="${wildfly}"/>
    <unzip src="${wildfly.zip}" dest="${wildfly}"><cutdirsmapper dirs="1"/></unzip>
    <chmod dir="${wildfly}/bin" includes="*.sh" perm="a+x"/>
    <touch file="${wildfly}/.${wildfly.version}"/>
  </target>

  <target name="files" depends="wildfly">
    <copy todir="${home}"><fileset dir="${basedir}/src/main/dist"/></copy>
    <chmod file="${home}/bin/lockstep" perm="a+x"/>
    <sync todir="${home}/cli"><fileset dir="${basedir}/src/main/cli"/></sync>
    <sync todir="${home}/lib" granularity="0">
      <mappedresources>
        <resources>
          <file file="${built}.jar"/>
          <restrict><path refid="maven.runtime.classpath"/><type type="file"/></restrict>
        </resources>
        <flattenmapper/>
      </mappedresources>
    </sync>
    <copy file="${basedir}/../ear/target/lockstep.ear" todir="${home}" granularity="0"/>
    <copy file="${dev.lockstep:lockstep-api:jar}" tofile="${wildfly}/modules/dev/lockstep/api/main/lockstep-api.jar" granularity="0"/>
    <copy file="${built}-driver.jar" tofile="${wildfly}/modules/org/postgresql/jdbc/main/lockstep-driver.jar" granularity="0"/>
    <copy file="${built}-users.jar" tofile="${wildfly}/modules/dev/lockstep/users/main/lockstep-users.jar" granularity="0"/>
    <copy file="${built}-broker.jar" tofile="${wildfly}/modules/org/apache/activemq/artemis/addons/main/lockstep-broker.jar" granularity="0"/>
    <copy file="${org.postgresql:postgresql:jar}" tofile="${wildfly}/modules/org/postgresql/jdbc/main/postgresql.jar"/>
  </target>

  <target name="configuration" depends="files" unless="configuration.done">
    <delete dir="${work}/server"/>
    <copy todir="${work}/server/configuration"><fileset dir="${wildfly}/standalone/configuration"/></copy>
    <concat destfile="${work}/all.cli" fixlastline="true">
      <header>embed-server --server-config=standalone-full.xml${line.separator}</header>
      <sort><fileset dir="${home}/cli" includes="*-*.cli"/></sort>
      <filterchain><replacestring from="@NAME@" to="Lockstep"/></filterchain>
    </concat>
    <java jar="${wildfly}/jboss-modules.jar" fork="true" jvm="${java.home}/bin/java" output="${work}/all.log" resultproperty="cli.exit">
      <jvmarg value="-XX:TieredStopAtLevel=1"/>
      <jvmarg value="--add-modules=java.se"/>
      <sysproperty key="jboss.server.base.dir" file="${work}/server"/>
      <env key="JBOSS_HOME" file="${wildfly}"/>
      <arg value="-mp"/><arg file="${wildfly}/modules"/>
      <arg value="org.jboss.as.cli"/><arg value="--echo-command"/><arg value="--file=${work}/all.cli"/>
    </java>
    <fail message="A CLI script failed: see the end of ${work}/all.log">
      <condition><isfailure code="${cli.exit}"/></condition>
    </fail>
    <copy file="${work}/server/configuration/standalone-full.xml" tofile="${wildfly}/standalone/configuration/lockstep.xml" overwrite="true"/>
  </target>

  <target name="distribution" depends="configuration">
    <touch file="${project.build.directory}/lockstep.built"/>
  </target>

  <target name="archive">
    <sync todir="${work}/manual" granularity="0">
      <fileset dir="${basedir}/.." includes="README.md CHANGELOG.md docs/** examples/**" excludes="**/target/**"/>
    </sync>
    <java classname="dev.lockstep.distribution.Archive" classpathref="maven.compile.classpath" fork="true" failonerror="true"
          jvm="${java.home}/bin/java">
      <arg file="${project.build.directory}/lockstep-${project.version}.tar.gz"/>
      <arg value="lockstep-${project.version}"/>
      <arg file="${home}"/>
      <arg file="${work}/manual"/>
    </java>
  </target>
</project>
