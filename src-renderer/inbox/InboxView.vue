<template>
  <h1>Inbox</h1>
</template>
