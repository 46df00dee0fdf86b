package dev.lockstep.api.spi;

import dev.lockstep.api.ExecutionProperty;
import dev.lockstep.api.RecoverableResource;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one deployment (a WAR, an EJB jar or a whole EAR) offers. A redeploy makes another, which is not equal. */
public final class Archive {
    private final String name;
    private final BeanManager beans;
    private final Map<String, StepMethod> steps;
    private final References<ExecutionProperty> properties;
    private final References<RecoverableResource> resources;

    Archive(
            String name,
            BeanManager beans,
            Map<String, StepMethod> steps,
            List<Bean<?>> properties,
            List<Bean<?>> resources) {
        this.name = name;
        this.beans = beans;
        this.steps = Map.copyOf(steps);
        this.properties = new References<>(ExecutionProperty.class, properties);
        this.resources = new References<>(RecoverableResource.class, resources);
    }

    /** As the server knows it, such as {@code orders.war}. */
    public String name() {
        return name;
    }

    public BeanManager beans() {
        return beans;
    }

    public Map<String, StepMethod> steps() {
        return steps;
    }

    /** In the order of setting up. Ask only once the archive has started. */
    public List<ExecutionProperty> properties() {
        return properties.get();
    }

    /** Ask only once the archive has started. */
    public List<RecoverableResource> resources() {
        return resources.get();
    }

    /** Beans that are made at first use, and then kept. */
    private final class References<T> {
        private final Class<T> type;
        private final List<Bean<?>> found;
        private volatile @Nullable List<T> made;

        References(Class<T> type, List<Bean<?>> found) {
            this.type = type;
            this.found = List.copyOf(found);
        }

        List<T> get() {
            List<T> known = made;
            return known != null ? known : make();
        }

        private synchronized List<T> make() {
            if (made == null) {
                made = found.stream()
                        .map(bean -> type.cast(beans.getReference(bean, type, beans.createCreationalContext(bean))))
                        .toList();
            }
            return made;
        }
    }
}
