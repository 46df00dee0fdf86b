package dev.lockstep.it.harness;

import java.io.File;
import java.net.URI;
import org.assertj.core.api.Assertions;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.arquillian.container.test.spi.client.deployment.AuxiliaryArchiveAppender;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/**
 * The shared server as Arquillian's container. WildFly's own adapter would start WildFly without the launcher, and
 * could neither kill it nor keep a test's archive across a restart.
 */
public final class LockstepContainer implements DeployableContainer<LockstepContainer.NoConfiguration> {
    @Override
    public Class<NoConfiguration> getConfigurationClass() {
        return NoConfiguration.class;
    }

    @Override
    public void start() {
        Shared.running();
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Servlet 6.0");
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> archive) throws DeploymentException {
        Server server = Shared.running().server();
        try {
            server.deployments().deploy(archive);
        } catch (IllegalStateException e) {
            throw new DeploymentException(e.getMessage(), e);
        }
        String contextRoot = "/" + archive.getName().replaceFirst("\\.\\w+$", "");
        return new ProtocolMetaData()
                .addContext(new HTTPContext("127.0.0.1", server.ports().http())
                        .add(new Servlet("ArquillianServletRunnerEE9", contextRoot)));
    }

    @Override
    public void undeploy(Archive<?> archive) {
        Shared.get().server().deployments().undeploy(archive.getName());
    }

    public static final class NoConfiguration implements ContainerConfiguration {
        @Override
        public void validate() {}
    }

    /** Lets tests that run inside the server use AssertJ too. */
    public static final class AssertJ implements AuxiliaryArchiveAppender {
        @Override
        public Archive<?> createAuxiliaryArchive() {
            String jar = Assertions.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString();
            return ShrinkWrap.createFromZipFile(JavaArchive.class, new File(URI.create(jar)));
        }
    }

    public static final class Extension implements LoadableExtension {
        @Override
        public void register(ExtensionBuilder builder) {
            builder.service(DeployableContainer.class, LockstepContainer.class)
                    .service(AuxiliaryArchiveAppender.class, AssertJ.class);
        }
    }
}
