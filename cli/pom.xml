<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>filtersmith-cli</artifactId>
  <description>The filtersmith command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-filters</artifactId>
    </dependency>
  </dependencies>
</project>
