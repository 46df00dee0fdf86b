package dev.lockstep.it.harness;

import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Archives like those that users build. Nested classes come along with the classes named. */
public final class Archives {
    private Archives() {}

    public static JavaArchive jar(String name, Class<?>... classes) {
        return ShrinkWrap.create(JavaArchive.class, name + ".jar")
                .addClasses(classes)
                .addClass(IdleResource.class);
    }

    /** Served at {@code /NAME}, with no login. */
    public static WebArchive war(String name, Class<?>... classes) {
        return ShrinkWrap.create(WebArchive.class, name + ".war")
                .addClasses(classes)
                .addClass(IdleResource.class)
                .addAsWebInfResource(new StringAsset(""), "beans.xml");
    }

    /** With a persistence unit for its entities, on the default datasource. The test makes the tables. */
    public static JavaArchive jarWithJpa(String name, Class<?>... classes) {
        String unit = """
                <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
                  <persistence-unit name="%s"/>
                </persistence>""";
        return jar(name, classes).addAsManifestResource(new StringAsset(unit.formatted(name)), "persistence.xml");
    }
}
