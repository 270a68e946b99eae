<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>filtersmith-filters</artifactId>
  <description>The built-in filters and the NPP-compatible API.</description>

  <properties>
    <module.name>filtersmith.filters</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-codegen</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-runtime</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.filtersmith</groupId>
              <artifactId>filtersmith-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>dev.filtersmith</groupId>
              <artifactId>filtersmith-codegen</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Compiles a sample of kernels again, with the NVRTC 12.0 that this variable names. -->
    <profile>
      <id>oldest-nvrtc</id>
      <activation>
        <property>
          <name>env.FILTERSMITH_OLDEST_NVRTC</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>oldest-nvrtc</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>oldest-nvrtc</groups>
                  <failIfNoTests>true</failIfNoTests>
                  <reportNameSuffix>oldest-nvrtc</reportNameSuffix>
                  <environmentVariables>
                    <FILTERSMITH_NVRTC>${env.FILTERSMITH_OLDEST_NVRTC}</FILTERSMITH_NVRTC>
                  </environmentVariables>
                  <systemPropertyVariables>
                    <filtersmith.test.oldestNvrtc>true</filtersmith.test.oldestNvrtc>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
